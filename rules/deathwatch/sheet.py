"""A character's sheet, and the numbers that follow from it."""

from rules.deathwatch.names import slug
from rules.plane import Arc
from rules.play import Fighter, Play
from rules.values import Value

CHARACTERISTICS = (
    "ws",
    "bs",
    "strength",
    "toughness",
    "agility",
    "intelligence",
    "perception",
    "willpower",
    "fellowship",
)
WITH_BONUS = CHARACTERISTICS[2:]

TALENTS = {
    "swift_attack": "ataque_veloz",
    "lightning_attack": "ataque_relampago",
    "takedown": "sometimiento",
    "true_grit": "agallas",
}
"""The talents that the rules know, and how each may also be typed."""


class Training(Value, frozen=True):
    name: str
    speciality: str = ""
    mastery: int = 0

    @property
    def key(self) -> str:
        return f"{self.name}:{slug(self.speciality)}" if self.speciality else self.name


class Talent(Value, frozen=True):
    name: str
    test: str = ""
    modifier: int = 0


class Gear(Value, frozen=True):
    name: str
    quantity: int = 1
    test: str = ""
    modifier: int = 0
    raises: str = ""
    raises_by: int = 0
    hands: int = 1
    ready: bool = False


class Armour(Value, frozen=True):
    """`points` covers each location that has no number of its own."""

    name: str
    points: int = 0
    head: int | None = None
    right_arm: int | None = None
    left_arm: int | None = None
    body: int | None = None
    right_leg: int | None = None
    left_leg: int | None = None
    raises: str = ""
    raises_by: int = 0

    def on(self, location: str) -> int:
        own: int | None = getattr(self, location)
        return self.points if own is None else own


class Weapon(Value, frozen=True):
    name: str
    damage: str = "1d10"
    damage_type: str = "impact"
    penetration: int = 0
    range: int = 0
    """0 is a melee weapon. A thrown one reaches this many times SB."""
    single: bool = True
    semi: int = 0
    full: int = 0
    clip: int = 0
    """0 needs no ammunition."""
    reload: int = 2
    """In half actions; 0 cannot be reloaded."""
    hands: int = 1
    pistol: bool = False
    thrown: bool = False
    tearing: bool = False
    accurate: bool = False
    balance: str = ""
    blast: int = 0
    flame: bool = False
    storm: bool = False
    felling: int = 0
    reliable: bool = False
    qualities: str = ""
    ammo: int = 0
    ready: bool = False
    jammed: bool = False
    loading: int = 0
    """Half actions already spent on reloading."""

    @property
    def melee(self) -> bool:
        return self.range == 0

    def rate(self, mode: str) -> int:
        """The rate of fire in `single`, `semi` or `full`; 0 if it lacks that mode."""
        return int(getattr(self, mode))

    def rounds(self, mode: str) -> int:
        """W1: Storm spends double."""
        return self.rate(mode) * (2 if self.storm else 1) if self.clip else 0


class Power(Value, frozen=True):
    name: str
    cost: str = "half"
    modifier: int = 0
    range: int = 0
    opposed: bool = False
    damage: str = ""
    damage_type: str = "energy"
    penetration: int = 0
    condition: str = ""
    rounds: int = 1


class Injury(Value, frozen=True):
    name: str
    location: str = "body"
    disables: bool = False
    """An arm holds nothing; a leg halves movement."""
    passing: bool = False
    """Goes with the last point of critical damage."""


class Task(Value, frozen=True):
    """An extended test under way."""

    name: str
    test: str
    passes: int
    difficulty: str = "moderate"
    seconds: int = 0
    limit: int = 0
    passed: int = 0
    tried: int = 0
    next_at: int | None = None


class Watch(Value, frozen=True):
    """Overwatch being held."""

    weapon: str = ""
    since: int = 0
    arc: Arc | None = None
    fire_on_allies: bool = False
    area: tuple[str, ...] = ()
    """Who is in the arc, where there is no map."""


class Sheet(Value, frozen=True):
    ws: int = 0
    bs: int = 0
    strength: int = 0
    toughness: int = 0
    agility: int = 0
    intelligence: int = 0
    perception: int = 0
    willpower: int = 0
    fellowship: int = 0
    unnatural_strength: int = 1
    unnatural_toughness: int = 1
    unnatural_agility: int = 1
    unnatural_intelligence: int = 1
    unnatural_perception: int = 1
    unnatural_willpower: int = 1
    unnatural_fellowship: int = 1

    max_wounds: int = 0
    wounds: int = 0
    critical: int = 0
    max_fate: int = 0
    fate: int = 0
    burnt_fate: int = 0
    fatigue: int = 0
    minion: bool = False
    injuries: tuple[Injury, ...] = ()

    skills: tuple[Training, ...] = ()
    talents: tuple[Talent, ...] = ()
    parries_shots: bool = False
    base_armour: int = 0
    armour: tuple[Armour, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    unarmed: str = "1d5-3"
    gear: tuple[Gear, ...] = ()
    mount_agility: int = 0
    psy_rating: int = 0
    powers: tuple[Power, ...] = ()

    # Conditions. Stunned and Blinded count rounds.
    stunned: int = 0
    blinded: int = 0
    prone: bool = False
    pinned: bool = False
    unconscious: bool = False
    collapsed: bool = False
    """Unconscious from Fatigue."""
    dying: int = 0
    """The lethal level of critical damage, while the choice to burn Fate is open."""
    dead: bool = False
    mounted: bool = False
    watch: Watch | None = None

    # Story time, on the character's own clock.
    resting: bool = False
    period_level: str = "unhurt"
    period_start: int = 0
    rested: bool = False
    """Has rested for the whole of this healing period so far."""
    mending: bool = False
    """Heavily wounded, whatever the numbers, until a wound is regained."""
    treated: bool = False
    carer: str = ""
    patients: tuple[str, ...] = ()
    fate_since: int = 0
    fatigue_since: int = 0
    rounds_since: int = 0
    wakes_at: int | None = None
    relieved_at: int | None = None
    """When the forced rest after overwatch ends."""
    tasks: tuple[Task, ...] = ()

    # Only in a fight.
    halves: int = 0
    reaction: bool = False
    banked: bool = False
    surprised: bool = False
    owed: int = 0
    """Half actions of the coming turn already given to helping, or to being treated."""
    moved: bool = False
    attacked: bool = False
    stance: str = ""
    aim: int = 0
    called: str = ""
    feinted: str = ""
    holding: str = ""
    held_by: str = ""
    cover: int = 0
    """Given by the GM's hand; markers give their own."""
    kept_cover: int = 0
    shot_at: bool = False
    counting: tuple[str, ...] = ()
    """The timed conditions that this turn began under."""
    spared: bool = False
    """Burnt Fate, and is out of this fight."""

    def raised(self, characteristic: str) -> int:
        """What gear adds to a score."""
        total = 0
        for piece in self.armour:
            if piece.raises == characteristic:
                total += piece.raises_by
        for item in self.gear:
            if item.raises == characteristic and item.quantity:
                total += item.raises_by
        return total

    def score(self, characteristic: str) -> int:
        return int(getattr(self, characteristic)) + self.raised(characteristic)

    def bonus(self, characteristic: str, felling: int = 0) -> int:
        """T4: the tens digit, times Unnatural, plus gear's tens. WS and BS have none."""
        if characteristic not in WITH_BONUS:
            return 0
        times = max(1, getattr(self, f"unnatural_{characteristic}") - felling)
        return int(getattr(self, characteristic) // 10 * times) + self.raised(characteristic) // 10

    def armour_on(self, location: str) -> int:
        """D3: of several pieces, the highest counts."""
        return max([self.base_armour, *[piece.on(location) for piece in self.armour]])

    def has_talent(self, talent: str) -> bool:
        return any(slug(each.name) in (talent, TALENTS[talent]) for each in self.talents)

    def training(self, key: str) -> Training | None:
        return next((each for each in self.skills if each.key == key), None)

    def disabled(self, part: str) -> set[str]:
        return {i.location for i in self.injuries if i.disables and i.location.endswith(part)}

    @property
    def hands(self) -> int:
        return 2 - len(self.disabled("arm"))

    @property
    def pace(self) -> float:
        """C6: the metres of a half move. Unnatural Agility does not count (T4)."""
        if self.mounted:
            return self.mount_agility // 10
        metres = self.agility // 10 + self.raised("agility") // 10
        return metres / 2 if self.disabled("leg") else metres

    @property
    def level(self) -> str:
        """H1: `unhurt`, `light`, `heavy` or `critical`."""
        lost = self.max_wounds - self.wounds
        if self.critical:
            return "critical"
        if not lost:
            return "unhurt"
        heavy = self.mending or not self.wounds or lost > 2 * self.bonus("toughness")
        return "heavy" if heavy else "light"

    @property
    def beyond_harm(self) -> bool:
        return self.dead or self.spared or self.dying > 0

    @property
    def down(self) -> bool:
        return self.unconscious or self.dead or self.spared or self.dying > 0

    @property
    def helpless(self) -> bool:
        """Takes no actions or reactions, and engages nobody."""
        return self.stunned > 0 or self.down

    @property
    def grappling(self) -> bool:
        return bool(self.holding or self.held_by)


Table = Play[Sheet]
Character = Fighter[Sheet]
