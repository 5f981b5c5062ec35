format: 1
system: extincion
title: FUE in melee and DES at range, with the armed or the unarmed die
rules: [X7, X9, X12]
characters:
  ana:
    player: true
    sheet:
      strength: 15
      dexterity: 9
      nerves: 10
      armed: 1d10
      equipment: [{name: Axe, kind: melee}, {name: Gun, kind: ranged, held: true}]
  louse: {sheet: {level: 3, max_hp: 20}}
steps:
  - {do: start, with: {distance: 2}, dice: [1]}
  - {do: attack, actor: ana, with: {weapon: axe}, expect: {refused: not_in_hand}}
  - {do: attack, actor: ana, with: {weapon: gun, asked: true}, dice: [7], expect: {rolls: [{total: 9, target: 9, success: false}]}}
  - {do: attack, actor: ana, with: {weapon: gun, asked: true}, dice: [6, 10], expect: {sheets: {louse: {hp: 10}}}}
  - {do: attack, actor: ana, with: {weapon: unarmed, asked: true}, dice: [12, 4], expect: {rolls: [{target: 15}], sheets: {louse: {hp: 6}}}}
  - {do: hold, actor: ana, with: {take: axe, stow: gun}, expect: {sheets: {ana: {equipment: [{held: true}, {held: false}]}}}}
  - do: attack
    actor: ana
    dice: [12, 9]
    expect: {rolls: [{target: 15}], events: [{kind: died}], sheets: {louse: {hp: 0, dead: true}}, round: 2}
  - {do: attack, actor: ana, with: {target: louse}, expect: {refused: target_down}}
  - {do: attack, actor: ana, expect: {refused: no_enemy}}
  - {do: end, dice: [], expect: {no_events: [came_round]}}
---
format: 1
system: extincion
title: Parry needs something in hand and a melee attack
rules: [X8]
characters:
  ana:
    player: true
    standing: {defence: ask}
    sheet: {strength: 15, dexterity: 9, nerves: 10, max_hp: 20, equipment: [{name: Tray, held: true}]}
  claws: {}
  lamp: {sheet: {ranged: true}}
steps:
  - {do: start, with: {distance: 1}, dice: [20]}
  - {do: parry, actor: ana, expect: {refused: nothing_to_react_to}}
  - {do: attack, actor: claws, dice: [], expect: {question: {kind: defence, owner: ana, default: parry}}}
  - {do: parry, actor: ana, dice: {parry: [14]}, expect: {rolls: [{target: 15, success: true}], sheets: {ana: {hp: 20}}}}
  - {do: attack, actor: lamp, dice: [], expect: {question: {default: dodge}}}
  - {do: parry, actor: ana, expect: {refused: no_such_answer}}
  - {do: dodge, actor: ana, dice: {dodge: [9]}, expect: {rolls: [{target: 9, success: false}], sheets: {ana: {hp: 18}}}}
  - {do: end_turn}
  - {do: hold, actor: ana, with: {stow: tray}}
  - {do: end_turn}
  - {do: attack, actor: claws, dice: []}
  - {do: parry, actor: ana, expect: {refused: no_such_answer}}
---
format: 1
system: extincion
title: Standing orders choose the defence
rules: [X8]
characters:
  strong: {player: true, sheet: &strong {strength: 15, dexterity: 9, nerves: 10, equipment: [{name: Tray, held: true}]}}
  stubborn: {player: true, standing: {defence: dodge}, sheet: *strong}
  limping: {player: true, sheet: {strength: 11, dexterity: 12, nerves: 10, limping: true, equipment: [{name: Tray, held: true}]}}
  empty: {player: true, standing: {defence: parry}, sheet: {strength: 15, dexterity: 9, nerves: 10}}
  claws: {}
steps:
  - {do: start, with: {mapped: false}, dice: [20, 20, 20, 20]}
  - {do: attack, actor: claws, with: {target: strong, asked: true}, dice: {parry: [1]}}
  - {do: attack, actor: claws, with: {target: stubborn, asked: true}, dice: {dodge: [1]}}
  - {do: attack, actor: claws, with: {target: limping, asked: true}, dice: {parry: [1]}}
  - {do: attack, actor: claws, with: {target: empty, asked: true}, dice: {dodge: [1]}}
  - do: attack
    actor: claws
    with: {target: empty, modifier: -2, edge: disadvantage}
    dice: {dodge: [18, 10]}
    expect: {rolls: [{total: 8, success: true}]}
---
format: 1
system: extincion
title: Bands, and what reaches each
rules: [X16]
characters:
  ana:
    player: true
    at: [0, 0]
    sheet:
      nerves: 10
      equipment:
        - {name: Gun, kind: ranged, held: true}
        - {name: Riveter, kind: ranged, held: true, reach: near}
        - {name: Rifle, kind: ranged, held: true, reach: distant}
  louse: {at: [36.1, 0]}
steps:
  - {do: start, dice: [1]}
  - {do: attack, actor: ana, with: {weapon: gun}, expect: {refused: out_of_reach}}
  - {do: attack, actor: ana, with: {asked: true}, dice: [20], expect: {events: [{weapon: Rifle}]}}
  - {do: place, actor: louse, with: {to: "at:36,0"}}
  - {do: attack, actor: ana, with: {weapon: gun, asked: true}, dice: [20]}
  - {do: attack, actor: ana, with: {weapon: riveter}, expect: {refused: out_of_reach}}
  - {do: move, actor: ana, with: {to: "at:100,0"}, expect: {at: {ana: [18, 0]}}}
  - {do: attack, actor: ana, with: {weapon: riveter, asked: true}, dice: [20]}
  - {do: move, actor: ana, with: {to: "at:33.9,0", asked: true}}
  - {do: attack, actor: ana, with: {weapon: unarmed}, expect: {refused: out_of_reach}}
  - {do: move, actor: ana, with: {to: "at:34,0", asked: true}}
  - {do: attack, actor: ana, with: {weapon: unarmed}, dice: [20]}
---
format: 1
system: extincion
title: Criticals always tell, and double the whole damage before armour
rules: [X7, X8]
options: {criticals: true}
characters:
  ana:
    player: true
    sheet: {strength: 3, dexterity: 30, nerves: 10, max_hp: 30, unarmed: 1d6+1d4, armour: [{name: Vest, max_points: 4}]}
  mother: {sheet: {level: 6, max_hp: 30}}
steps:
  - {do: start, with: {distance: 1}, dice: [2]}
  - {do: attack, actor: ana, dice: [1, 5, 2], expect: {events: [{kind: critical_damage, n: 14}], sheets: {mother: {hp: 16}}}}
  - {do: end_turn}
  - {do: attack, actor: mother, dice: [20], expect: {events: [{kind: critical_damage, n: 14}], sheets: {ana: {hp: 20}}}}
---
format: 1
system: extincion
title: Without the options a 1 can fail, a 20 can pass, and ammunition is not counted
rules: [X1]
characters:
  ana: {player: true, sheet: {strength: 30, dexterity: 3, nerves: 10, equipment: [{name: Gun, kind: ranged, held: true, usage: 0}]}}
  mother: {sheet: {level: 6, max_hp: 30}}
steps:
  - {do: start, with: {distance: 1}, dice: [2]}
  - {do: attack, actor: ana, with: {weapon: gun, asked: true}, dice: [1], expect: {rolls: [{success: false}]}}
  - {do: attack, actor: ana, with: {weapon: unarmed}, dice: [20, 3], expect: {sheets: {mother: {hp: 27}}}}
  - {do: end, dice: []}
---
format: 1
system: extincion
title: Ammunition is rolled once after a fight, for what fired
rules: [X3]
options: {ammo_dice: true}
characters:
  ana:
    player: true
    sheet:
      nerves: 10
      equipment:
        - {name: Gun, kind: ranged, held: true, usage: 4}
        - {name: Gun, kind: ranged, held: true}
        - {name: Rifle, kind: ranged, held: true, usage: 6}
  louse: {}
steps:
  - {do: start, dice: [1]}
  - {do: attack, actor: ana, with: {weapon: gun, asked: true}, dice: [20]}
  - {do: attack, actor: ana, with: {weapon: gun, asked: true}, dice: [20]}
  - {do: attack, actor: ana, with: {weapon: gun_2}, dice: [20]}
  - {do: end, dice: {ammunition: [2, 1]}, expect: {sheets: {ana: {equipment: [{usage: 0}, {usage: 6}, {usage: 6}]}}}}
  - {do: start, dice: [1]}
  - {do: attack, actor: ana, with: {weapon: gun}, expect: {refused: no_ammunition}}
  - {do: end, dice: []}
---
format: 1
system: extincion
title: Between NPCs nobody rolls, and between players only the attacker
rules: [X7, X17]
characters:
  ana: {player: true, sheet: {strength: 10, nerves: 10}}
  bo: {player: true, sheet: {nerves: 10, max_hp: 9}}
  dog: {side: party, sheet: {level: 2}}
  louse: {sheet: {max_hp: 9, armour: [{name: Shell, max_points: 1}]}}
steps:
  - {do: start, with: {mapped: false}, dice: [1, 1]}
  - {do: attack, actor: ana, with: {target: bo}, dice: [9, 4], expect: {sheets: {bo: {hp: 5}}}}
  - {do: move, actor: ana, dice: [], expect: {acting: [bo]}}
  - {do: end_turn}
  - {do: attack, actor: dog, dice: [], expect: {sheets: {louse: {hp: 7}}}}
