format: 1
system: extincion
title: Three groups, set once, each acting in any order
rules: [X4]
characters:
  slow: {player: true, sheet: {nerves: 10}}
  ana: {player: true, sheet: {nerves: 10}}
  bo: {player: true, sheet: {nerves: 10}}
  mother: {sheet: {level: 9}}
  louse: {}
steps:
  - do: start
    dice: {"initiative:slow": [10], "initiative:ana": [9], "initiative:bo": [1]}
    expect: {order: [ana, bo, mother, louse, slow], acting: [ana, bo]}
  - {do: end_turn, actor: bo, expect: {acting: [ana]}}
  - {do: move, actor: slow, expect: {refused: not_your_turn}}
  - {do: end_turn, actor: ana, expect: {acting: [mother, louse]}}
  - {do: end_turn, expect: {acting: [slow]}}
  - {do: end_turn, dice: [], expect: {round: 2, acting: [ana, bo]}}
---
format: 1
system: extincion
title: A seating order holds within each group
rules: [X4]
options: {seating_order: true}
characters:
  unseated: {player: true, sheet: {nerves: 10}}
  ana: {player: true, sheet: {nerves: 10, seat: 3}}
  bo: {player: true, sheet: {nerves: 10, seat: 2}}
  slow: {player: true, sheet: {nerves: 10, seat: 1}}
  louse: {}
steps:
  - {do: start, dice: [1, 1, 1, 20], expect: {order: [bo, ana, unseated, louse, slow], acting: [bo]}}
  - {do: move, actor: ana, expect: {refused: not_your_turn}}
---
format: 1
system: extincion
title: Two actions, and Adrenalina after a repeat
rules: [X5, X6]
characters:
  ana:
    player: true
    sheet: {strength: 12, dexterity: 12, nerves: 10, equipment: [{name: Gun, kind: ranged, held: true}]}
  louse: {sheet: {max_hp: 50}}
steps:
  - {do: start, dice: [1], expect: {sheets: {ana: {adrenaline: 6}}}}
  - {do: move, actor: ana, dice: []}
  - {do: test, actor: ana, with: {test: nerves, asked: true}, dice: [5], expect: {acting: [ana]}}
  - {do: attack, actor: ana, dice: [20], expect: {acting: [louse], no_events: [usage_holds]}}
  - {do: end_turn}
  - {do: attack, actor: ana, with: {weapon: gun}, dice: [20]}
  - do: attack
    actor: ana
    with: {weapon: unarmed}
    dice: [5, 4, 3]
    expect:
      rolls: [{purpose: attack}, {purpose: damage, total: 4}, {purpose: adrenaline, total: 3}]
      sheets: {ana: {adrenaline: 6}}
  - {do: end_turn}
  - {do: move, actor: ana, dice: []}
  - {do: move, actor: ana, dice: {adrenaline: [2]}, expect: {sheets: {ana: {adrenaline: 4, panic: false}}}}
---
format: 1
system: extincion
title: Panic lasts until a plain test passes, and repeats stay refused
rules: [X6]
characters:
  ana: {player: true, sheet: {strength: 12, nerves: 10, max_hp: 20, max_adrenaline: 4}}
  louse: {sheet: {level: 5}}
steps:
  - {do: start, dice: [1]}
  - {do: move, actor: ana}
  - do: move
    actor: ana
    dice: {adrenaline: [1], panic: [10]}
    expect: {events: [{kind: panic}, {kind: panic_lasts}], sheets: {ana: {adrenaline: 0, panic: true}}}
  - {do: attack, actor: louse, dice: {dodge: [1, 20]}, expect: {rolls: [{faces: [1, 20], success: false}]}}
  - {do: end_turn}
  - {do: test, actor: ana, with: {test: strength}, dice: [2, 15], expect: {rolls: [{total: 15}]}}
  - {do: test, actor: ana, with: {test: strength}, expect: {refused: no_adrenaline}}
  - {do: end_turn, dice: {panic: [9]}, expect: {rolls: [{total: 9, success: true}], sheets: {ana: {panic: false}}}}
  - {do: end_turn}
  - {do: test, actor: ana, with: {test: strength}, dice: [2]}
  - {do: test, actor: ana, with: {test: strength}, expect: {refused: no_adrenaline}}
  - {do: test, actor: ana, with: {test: strength, overrule: true}, dice: [2], expect: {no_events: [panic]}}
---
format: 1
system: extincion
title: Panic ends with the fight, and the die stays spent
rules: [X6]
characters:
  ana: {player: true, sheet: {nerves: 10, adrenaline: 0}}
steps:
  - {do: start, dice: [1]}
  - {do: impose, actor: ana, with: {condition: panic, leave: true}, expect: {sheets: {ana: {panic: true}}}}
  - {do: end, dice: [], expect: {sheets: {ana: {panic: false, adrenaline: 0}}}}
  - {do: impose, actor: ana, with: {condition: panic, leave: true}, expect: {refused: only_in_a_fight}}
---
format: 1
system: extincion
title: An antagonist moves and attacks once, for its level plus one
rules: [X5, X17]
characters:
  ana: {player: true, sheet: {dexterity: 10, nerves: 10, max_hp: 20}}
  voice: {sheet: {level: 4}}
  nest: {sheet: {attacks: 2}}
steps:
  - {do: start, dice: [20]}
  - {do: attack, actor: voice, expect: {refused: out_of_reach}}
  - {do: move, actor: voice}
  - {do: move, actor: voice, expect: {refused: once_a_turn}}
  - {do: attack, actor: voice, dice: {dodge: [7]}, expect: {sheets: {ana: {hp: 15}}, acting: [nest]}}
  - {do: place, actor: nest, with: {to: "toward:ana"}}
  - {do: attack, actor: nest, dice: {dodge: [9]}, expect: {sheets: {ana: {hp: 15}}}}
  - {do: attack, actor: nest, dice: {dodge: [10]}, expect: {sheets: {ana: {hp: 13, done: []}}, acting: [ana]}}
  - {do: end_turn}
  - {do: attack, actor: voice, dice: [1]}
  - {do: attack, actor: voice, expect: {refused: once_a_turn}}
