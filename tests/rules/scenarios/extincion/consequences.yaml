format: 1
system: extincion
title: The incapacitated take no turns, and roll when the fight ends
rules: [X12]
characters:
  ana: {player: true, sheet: {nerves: 10, max_hp: 5}}
  mother: {sheet: {damage: 30}}
steps:
  - {do: start, with: {distance: 1}, dice: [20]}
  - {do: attack, actor: mother, dice: [20], expect: {sheets: {ana: {hp: 0, dead: false}}}}
  - {do: end_turn, dice: [], expect: {round: 2, acting: [mother]}}
  - {do: test, actor: ana, with: {test: nerves, asked: true}, expect: {refused: incapacitated}}
  - {do: end, dice: {consequence: [1], recovery: [3]}, expect: {sheets: {ana: {hp: 3, limping: false, battered: false}}}}
---
format: 1
system: extincion
title: Being carried, sheltered or taken out of the fight brings the roll forward
rules: [X12]
characters:
  ana: {player: true, at: [0, 0], sheet: {nerves: 10}}
  bo: {player: true, at: [5, 0], sheet: {hp: 0}}
  cy: {player: true, sheet: {hp: 0}}
  di: {player: true, sheet: {hp: 0}}
  ed: {player: true, sheet: {hp: 0}}
  louse: {}
steps:
  - {do: start, dice: [1]}
  - {do: carry_to_safety, actor: ana, with: {target: bo}, expect: {refused: not_adjacent}}
  - {do: carry_to_safety, actor: ana, with: {target: louse}, expect: {refused: not_incapacitated}}
  - {do: move, actor: ana, with: {to: "toward:bo"}}
  - {do: carry_to_safety, actor: ana, dice: [1, 4], expect: {sheets: {bo: {hp: 4}}, order: [ana, louse, cy, di, ed], acting: [louse]}}
  - {do: reach_safety, actor: cy, with: {leave: true}, dice: [1, 2], expect: {sheets: {cy: {hp: 2}}}}
  - {do: leave, actor: di, dice: [1, 1], expect: {sheets: {di: {hp: 1}}, order: [ana, louse, ed]}}
  - {do: heal, actor: ed, with: {amount: 2, leave: true}}
  - {do: end, dice: []}
---
format: 1
system: extincion
title: A 2 destroys a piece of equipment, if there is one
rules: [X12]
characters:
  ana: {player: true, sheet: {max_hp: 3, equipment: [Rope, Torch]}}
steps:
  - do: damage
    actor: ana
    with: &fall {amount: 99, leave: true}
    dice: {consequence: [2], lost_item: [2], recovery: [4]}
    expect: {sheets: {ana: {hp: 3, equipment: [{name: Rope}]}}}
  - {do: damage, actor: ana, with: *fall, dice: [2, 1], expect: {sheets: {ana: {equipment: []}}}}
  - {do: damage, actor: ana, with: *fall, dice: [2, 1], expect: {events: [{kind: nothing_to_lose}]}}
---
format: 1
system: extincion
title: A 3 or a 4 gives disadvantage until the scene ends or the GM lifts it
rules: [X12]
characters:
  ana: {player: true}
steps:
  - {do: damage, actor: ana, with: &fall {amount: 99, leave: true}, dice: [3, 1]}
  - {do: test, actor: ana, with: {test: dexterity}, dice: [2, 9], expect: {rolls: [{total: 9}]}}
  - {do: test, actor: ana, with: {test: strength}, dice: [2]}
  - {do: lift, actor: ana, with: {condition: limping, leave: true}}
  - {do: test, actor: ana, with: {test: dexterity}, dice: [2]}
  - {do: damage, actor: ana, with: *fall, dice: [4, 1]}
  - {do: test, actor: ana, with: {test: charisma}, dice: [2, 9], expect: {rolls: [{total: 9}]}}
  - {do: start, dice: {initiative: [2, 9]}}
  - {do: end, expect: {sheets: {ana: {battered: true}}}}
  - {do: damage, actor: ana, with: *fall, dice: [3, 1]}
  - {do: end_scene, expect: {sheets: {ana: {battered: false, limping: false}}}}
  - {do: lift, actor: ana, with: {leave: true}, expect: {refused: nothing_to_lift}}
  - {do: impose, actor: ana, with: {other: Seeing things, leave: true}, expect: {sheets: {ana: {conditions: [{name: Seeing things}]}}}}
  - {do: lift, actor: ana, with: {condition: seeing_things, leave: true}, expect: {sheets: {ana: {conditions: []}}}}
---
format: 1
system: extincion
title: A 5 takes a limb, which hinders until a prosthesis is fitted
rules: [X12]
characters:
  ana: {player: true}
steps:
  - do: damage
    actor: ana
    with: &fall {amount: 99, leave: true}
    dice: {consequence: [5], lost_limb: [3], recovery: [2]}
    expect: {sheets: {ana: {hp: 2, lost_limbs: [{limb: left_leg}]}}}
  - {do: end_scene}
  - {do: test, actor: ana, with: {test: strength}, dice: [2, 9], expect: {rolls: [{total: 9}]}}
  - {do: test, actor: ana, with: {test: dexterity}, dice: [2, 9], expect: {rolls: [{total: 9}]}}
  - {do: test, actor: ana, with: {test: nerves}, dice: [2]}
  - {do: fit_prosthesis, actor: ana, with: {limb: left_arm, leave: true}, expect: {refused: no_limb_missing}}
  - do: fit_prosthesis
    actor: ana
    with: {name: Strut, leave: true}
    expect: {sheets: {ana: {lost_limbs: [], prostheses: [{name: Strut, limb: left_leg}]}}}
  - {do: test, actor: ana, with: {test: strength}, dice: [2]}
  - {do: damage, actor: ana, with: *fall, dice: [5, 3, 1], expect: {sheets: {ana: {prostheses: []}}}}
---
format: 1
system: extincion
title: A 6 is death
rules: [X12, X15]
characters:
  ana: {player: true}
steps:
  - {do: damage, actor: ana, with: {amount: 99, leave: true}, dice: [6], expect: {sheets: {ana: {hp: 0, dead: true}}}}
  - {do: hit_the_bunk, actor: ana, expect: {refused: dead}}
  - {do: heal, actor: ana, with: {amount: 1, leave: true}, expect: {refused: dead}}
  - {do: start, dice: []}
  - {do: end, dice: []}
