format: 1
system: extincion
title: Armour is spent by standing order, from a pool
rules: [X10]
characters:
  always: {player: true, sheet: &suit {max_hp: 6, armour: [{name: Hat, max_points: 1}, {name: Vest, max_points: 3}]}}
  never: {player: true, standing: {armour: never}, sheet: *suit}
  thrifty: {player: true, standing: {armour: to_stand}, sheet: *suit}
steps:
  - do: damage
    actor: always
    with: {amount: 7, leave: true}
    expect: {events: [{kind: armour_ruined}], sheets: {always: {hp: 3, armour: [{points: 0}, {points: 0}]}}}
  - {do: damage, actor: always, with: {amount: 1, leave: true}, expect: {sheets: {always: {hp: 2}}}}
  - {do: hit_the_bunk, actor: always}
  - {do: elapse, with: {days: 1}, expect: {sheets: {always: {hp: 6, armour: [{points: 0}, {points: 0}]}}}}
  - {do: restore_armour, actor: always, expect: {refused: gm_only}}
  - {do: restore_armour, actor: always, with: {piece: vest, points: 2, leave: true}, expect: {sheets: {always: {armour: [{points: 0}, {points: 2}]}}}}
  - {do: restore_armour, actor: always, with: {leave: true}, expect: {sheets: {always: {armour: [{points: 1}, {points: 3}]}}}}
  - {do: restore_armour, actor: always, with: {leave: true}, expect: {refused: nothing_to_repair}}
  - {do: damage, actor: always, with: {amount: 1d4, ignore_armour: true, leave: true}, dice: [2], expect: {sheets: {always: {hp: 4}}}}
  - {do: damage, actor: never, with: {amount: 5, leave: true}, expect: {sheets: {never: {hp: 1, armour: [{points: 1}, {points: 3}]}}}}
  - {do: damage, actor: thrifty, with: {amount: 2, leave: true}, expect: {sheets: {thrifty: {hp: 4}}, no_events: [armour_spent]}}
  - {do: damage, actor: thrifty, with: {amount: 5, leave: true}, expect: {sheets: {thrifty: {hp: 1, armour: [{points: 0}, {points: 2}]}}}}
  - {do: damage, actor: thrifty, with: {amount: 3, leave: true}, expect: {events: [{kind: incapacitated}], no_events: [armour_spent, armour_ruined]}}
---
format: 1
system: extincion
title: Asked, the player spends any amount, and a deadline spends none
rules: [X8, X10]
characters:
  ana: {player: true, standing: {armour: ask, defence: ask}, sheet: {nerves: 10, max_hp: 10, armour: [{name: Vest, max_points: 4}]}}
  claws: {sheet: {damage: 1d8}}
steps:
  - {do: start, with: {distance: 1}, dice: [20]}
  - {do: attack, actor: claws, dice: []}
  - {do: dodge, actor: ana, dice: [20, 7], expect: {question: {kind: armour, default: "0"}}}
  - {do: answer, actor: ana, with: {choice: "5"}, expect: {refused: no_such_answer}}
  - {do: answer, actor: ana, with: {choice: "3"}, dice: [], expect: {question: {}, sheets: {ana: {hp: 6, armour: [{points: 1}]}}}}
---
format: 1
system: extincion
title: Ongoing damage of 4, 3, 1 deals 8 and ends, and does not stack
rules: [X11]
characters:
  ana: {player: true, sheet: {nerves: 10, max_hp: 20}}
  weeper: {sheet: {damage: 1, ongoing: true}}
steps:
  - {do: start, with: {distance: 1}, dice: [20]}
  - {do: attack, actor: weeper, dice: [20], expect: {sheets: {ana: {hp: 19, burning: true}}}}
  - {do: ongoing_damage, actor: ana, with: {leave: true}, expect: {refused: already_burning}}
  - {do: end_turn, dice: {ongoing: [4]}, expect: {acting: [ana], sheets: {ana: {hp: 15}}}}
  - {do: end_turn, dice: []}
  - {do: attack, actor: weeper, dice: [20], expect: {no_events: [ongoing_began]}}
  - {do: end_turn, dice: {ongoing: [3]}, expect: {sheets: {ana: {hp: 11, burning: true}}}}
  - {do: end_turn, dice: []}
  - {do: end_turn, dice: {ongoing: [1]}, expect: {sheets: {ana: {hp: 10, burning: false}}}}
  - {do: end_turn, dice: []}
  - {do: end_turn, dice: []}
---
format: 1
system: extincion
title: Ongoing damage takes armour, stops at 0 PG, and is rolled out before the consequences
rules: [X11, X12]
characters:
  ana: {player: true, standing: {armour: ask}, sheet: {nerves: 10, max_hp: 5, armour: [{name: Vest, max_points: 2}]}}
  louse: {sheet: {max_hp: 3}}
steps:
  - {do: start, dice: [1]}
  - {do: ongoing_damage, actor: ana, with: {leave: true}, dice: []}
  - {do: ongoing_damage, actor: louse, with: {leave: true}, dice: []}
  - {do: end, dice: [4], expect: {round: 1, question: {kind: armour}}}
  - do: answer
    actor: ana
    with: {choice: "2"}
    dice: {"ongoing:ana": [4], consequence: [1], recovery: [2], "ongoing:louse": [3]}
    expect:
      round: 0
      events: [{kind: incapacitated}, {kind: consequence_scratch}, {kind: died}]
      sheets: {ana: {hp: 2, burning: false}, louse: {dead: true, burning: false}}
  - {do: heal, actor: ana, with: {amount: 9, leave: true}, expect: {sheets: {ana: {hp: 5}}}}
  - {do: ongoing_damage, actor: ana, with: {leave: true}, dice: [2], expect: {sheets: {ana: {hp: 3, burning: false}}}}
---
format: 1
system: extincion
title: Whoever burns to 0 PG loses the turn that was starting
rules: [X11]
characters:
  ana: {player: true, sheet: {nerves: 10, max_hp: 3}}
  louse: {}
steps:
  - {do: start, dice: [20]}
  - {do: ongoing_damage, actor: ana, with: {leave: true}}
  - {do: end_turn, dice: [4], expect: {round: 2, acting: [louse], sheets: {ana: {hp: 0, burning: false}}}}
