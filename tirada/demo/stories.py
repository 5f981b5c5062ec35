"""What the demo's two campaigns say. One is told in English, the other in Spanish."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Story:
    system: str
    language: str
    name: str
    description: str
    scene: str
    party: tuple[str, str, str, str]
    """The last one is the wounded one, who rests while the others fight."""
    opening: tuple[tuple[int | None, str], ...]
    """Posts, by the index of who writes them; None is the narrator."""
    whisper: str
    hidden_roll: tuple[str, str]
    wound: str
    """The GM's action that hurts someone."""
    rest: str
    rest_args: tuple[tuple[str, bool], ...]
    resting: str
    foes: tuple[tuple[str, int], ...]
    distance: int
    alarm: str
    blows: tuple[str, str, str]
    filler: tuple[str, ...]


STORIES = (
    Story(
        system="deathwatch",
        language="en",
        name="The Silent Relay",
        description="A listening post has sent nothing for nine days. Four go to find out why.",
        scene="Docking ring",
        party=("Brother Íñigo", "Brother Halvard", "Brother Tacitus", "Brother Oren"),
        opening=(
            (
                None,
                "The lock cycles with a sound like a long breath. Beyond it the docking ring "
                "curves away into the dark, and frost has grown over every lamp.\n\nSomeone has "
                "swept the floor. Recently.",
            ),
            (0, "Íñigo kneels and draws a finger through the frost.\n\n“They were expecting us.”"),
            (1, "“Then it would be rude to keep them waiting.” Halvard checks his feed belt."),
            (None, "A gantry tears loose overhead, and takes Oren with it to the deck below."),
        ),
        whisper="Only you catch it: under the static, a voice is counting. It has reached four.",
        hidden_roll=("1d100", "Does the watcher notice them?"),
        wound="apply_damage",
        rest="rest",
        rest_args=(("restart", True),),
        resting="“Go on. I will hold the lock, and bleed quietly.”",
        foes=(("@foe.turncoat_trooper", 2), ("@foe.vat_brute", 1), ("@foe.hull_ripper", 1)),
        distance=24,
        alarm="Every lamp comes on at once. They are at the far end, and they are not hiding.",
        blows=(
            "Íñigo steps out from behind the pillar and answers them.",
            "Halvard plants his feet. The frost jumps off the walls.",
            "Tacitus says nothing. He has never needed to.",
        ),
        filler=(
            "The corridor goes on, one frosted lamp after another.",
            "“Still nothing. Move up.”",
        ),
    ),
    Story(
        system="extincion",
        language="es",
        name="Turno de noche en la Perséfone",
        description="Un carguero de hielo, cuatro tripulantes despiertos y algo más en la bodega.",
        scene="Bodega tres",
        party=("Nerea Ibarra", "Tomás Quiroga", "Lu Benavides", "Gael Osorio"),
        opening=(
            (
                None,
                "La alarma de la bodega tres lleva once minutos sonando. Cuando por fin se calla, "
                "no es porque nadie la haya apagado.\n\nHuele a metal mojado.",
            ),
            (0, "—Que conste que no me pagan las horas extra.\n\nNerea enciende la linterna."),
            (1, "—No te pagan, a secas.\n—Cállate, Tomás."),
            (None, "Un conducto revienta y el chorro de vapor alcanza a Gael en el hombro."),
        ),
        whisper="Solo tú lo ves: el precinto del contenedor está roto. Desde dentro.",
        hidden_roll=("1d6", "¿Cuántos quedan dormidos?"),
        wound="damage",
        rest="coffee_break",
        rest_args=(),
        resting="—Seguid vosotros. Yo necesito un café y dejar de oler a quemado.",
        foes=(("@foe.wreck_picker", 2), ("@foe.thawed_sleeper", 2)),
        distance=16,
        alarm="Algo se descuelga del techo. Luego otro. Luego dejáis de contar.",
        blows=(
            "—¡Atrás! —Nerea no espera a ver si obedecen.",
            "Tomás aprieta los dientes y va a por el más cercano.",
            "Lu murmura algo que no es una oración.",
        ),
        filler=("El pasillo sigue, mamparo tras mamparo.", "—Aquí no hay nada. Avanzamos."),
    ),
)
