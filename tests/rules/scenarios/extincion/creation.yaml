format: 1
system: extincion
title: What is left blank is rolled, and a level improves what a d20 beats
rules: [X17, X18]
characters: {}
steps:
  - do: create
    actor: ana
    with: {name: Ana, player: true, values: {strength: 12, dexterity: 12, constitution: 12, nerves: 12}}
    dice: [1, 2, 3, 6, 6, 5, 7]
    expect:
      sheets:
        ana: {level: 1, intelligence: 6, charisma: 17, max_hp: 11, hp: 11, armed: 1d6, unarmed: 1d4, adrenaline: 6}
  - do: level_up
    actor: ana
    with: {leave: true}
    dice: [8, 13, 12, 1, 20, 7, 17]
    expect:
      sheets:
        ana: {level: 2, max_hp: 19, hp: 19, strength: 13, dexterity: 12, constitution: 12, nerves: 13, intelligence: 7, charisma: 17}
  - do: create
    actor: heir
    with: {name: Heir, player: true, values: {level: 3, strength: 9, dexterity: 9, constitution: 9, nerves: 9, intelligence: 9}}
    dice: {creation: [3, 3, 3, 1, 2, 3], level: [10, 10]}
    expect: {sheets: {heir: {level: 3, charisma: 10, strength: 9, max_hp: 10}}}
  - {do: create, actor: voice, with: {name: Voice, player: false, values: {level: 3}}, dice: [8, 1, 4], expect: {sheets: {voice: {max_hp: 13, hp: 13, ranged: false}}}}
  - {do: level_up, actor: voice, with: {leave: true}, dice: [2], expect: {sheets: {voice: {level: 4, max_hp: 15}}}}
---
format: 1
system: extincion
title: An edit keeps numbers in step, and never rolls
rules: [X12]
characters:
  ana: {player: true, sheet: {max_hp: 10, max_adrenaline: 10}}
  louse: {sheet: {damage: 2d6}}
steps:
  - {do: edit, actor: ana, with: {max_hp: 4, max_adrenaline: 8}, expect: {sheets: {ana: {hp: 4, adrenaline: 8}}}}
  - {do: edit, actor: ana, with: {armour: [{name: Vest, max_points: 2, points: 9}]}, expect: {sheets: {ana: {armour: [{points: 2}]}}}}
  - {do: edit, actor: ana, with: {armed: 100d1000}, expect: {refused: damage_too_large}}
  - {do: edit, actor: ana, with: {hp: 0}, dice: [], expect: {sheets: {ana: {dead: false}}}}
  - {do: reach_safety, actor: ana, with: {leave: true}, dice: [1, 3], expect: {sheets: {ana: {hp: 3}}}}
  - {do: edit, actor: ana, with: {dead: true}, expect: {sheets: {ana: {hp: 0}}}}
  - {do: edit, actor: louse, with: {hp: 0, damage: ""}, expect: {sheets: {louse: {dead: true, damage: ""}}}}
  - {do: edit, actor: louse, with: {hp: 1}, expect: {sheets: {louse: {dead: false}}}}
