format: 1
system: extincion
title: A test passes strictly under the attribute, with advantage or without
rules: [X1, X2]
characters:
  ana: {player: true, sheet: {strength: 12}}
  louse: {}
steps:
  - {do: test, actor: ana, with: {test: strength}, dice: [11], expect: {rolls: [{target: 12, success: true}]}}
  - {do: test, actor: ana, with: {test: strength}, dice: [12], expect: {rolls: [{success: false}]}}
  - {do: replay, with: {modifier: 1}, dice: [], expect: {rolls: [{faces: [12], total: 11, success: true}]}}
  - {do: test, actor: ana, with: {test: strength, edge: advantage}, dice: [17, 4], expect: {rolls: [{total: 4, success: true}]}}
  - {do: test, actor: ana, with: {test: strength, edge: disadvantage}, dice: [17, 4], expect: {rolls: [{total: 17, success: false}]}}
  - {do: edit, actor: ana, with: {battered: true, lost_limbs: [left_arm]}}
  - {do: test, actor: ana, with: {test: strength, edge: disadvantage}, dice: [3, 9], expect: {rolls: [{faces: [3, 9], total: 9}]}}
  - {do: test, actor: ana, with: {test: strength, edge: advantage}, dice: [9], expect: {rolls: [{faces: [9]}]}}
  - {do: test, actor: louse, with: {test: strength}, expect: {refused: players_only}}
---
format: 1
system: extincion
title: Threat counts in any test against an opponent, and is never negative
rules: [X9]
characters:
  ana: {player: true, sheet: {level: 1, dexterity: 13, charisma: 10}}
  veteran: {player: true, sheet: {level: 6, charisma: 10}}
  voice: {sheet: {level: 4}}
steps:
  - {do: test, actor: ana, with: {test: dexterity, target: voice}, dice: [9], expect: {rolls: [{total: 12, success: true, threat: 3}]}}
  - {do: test, actor: ana, with: {test: dexterity, target: voice}, dice: [10], expect: {rolls: [{total: 13, success: false}]}}
  - {do: test, actor: ana, with: {test: dexterity, opponent_level: 3}, dice: [10], expect: {rolls: [{total: 12, success: true}]}}
  - {do: influence, actor: ana, with: {target: voice}, dice: [7], expect: {rolls: [{total: 10, target: 10, success: false}]}}
  - {do: influence, actor: ana, with: {opponent_level: 2}, dice: [7], expect: {rolls: [{total: 8, success: true}]}}
  - {do: influence, actor: ana, dice: [9], expect: {rolls: [{total: 9, success: true}]}}
  - {do: influence, actor: veteran, with: {target: voice}, dice: [10], expect: {rolls: [{total: 10, success: false, threat: 0}]}}
  - {do: influence, actor: ana, with: {target: ana}, expect: {refused: not_yourself}}
---
format: 1
system: extincion
title: A tie passes under its option
rules: [X1]
options: {equal_passes: true}
characters:
  ana: {player: true, sheet: {strength: 12}}
steps:
  - {do: test, actor: ana, with: {test: strength}, dice: [12], expect: {rolls: [{success: true}]}}
  - {do: test, actor: ana, with: {test: strength}, dice: [13], expect: {rolls: [{success: false}]}}
---
format: 1
system: extincion
title: A usage die steps down to nothing
rules: [X3]
characters:
  ana: {player: true, sheet: {equipment: [{name: Batería, usage: 20}, Rope]}}
steps:
  - {do: use_item, actor: ana, with: {item: bateria}, dice: [3], expect: {sheets: {ana: {equipment: [{usage: 20}, {name: Rope}]}}}}
  - {do: use_item, actor: ana, dice: [2], expect: {sheets: {ana: {equipment: [{usage: 12}, {name: Rope}]}}}}
  - {do: use_item, actor: ana, dice: [1], expect: {sheets: {ana: {equipment: [{usage: 10}, {name: Rope}]}}}}
  - {do: use_item, actor: ana, dice: [2], expect: {sheets: {ana: {equipment: [{usage: 8}, {name: Rope}]}}}}
  - {do: use_item, actor: ana, dice: [1], expect: {sheets: {ana: {equipment: [{usage: 6}, {name: Rope}]}}}}
  - {do: use_item, actor: ana, dice: [2], expect: {sheets: {ana: {equipment: [{usage: 4}, {name: Rope}]}}}}
  - {do: use_item, actor: ana, dice: [1], expect: {sheets: {ana: {equipment: [{usage: 0}, {name: Rope}]}}}}
  - {do: use_item, actor: ana, with: {item: bateria}, expect: {refused: item_spent}}
  - {do: use_item, actor: ana, with: {item: rope}, dice: [], expect: {events: [{kind: item_used, name: Rope}]}}
  - {do: use_item, actor: ana, with: {item: spoon}, expect: {refused: no_such_item}}
