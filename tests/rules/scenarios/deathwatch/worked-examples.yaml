format: 1
system: deathwatch
title: A burst, a dodge and critical damage
rules: [A13, A26, D1, D2, D3, D4, D5]
characters:
  brother:
    player: true
    sheet: {bs: 45, agility: 40, max_fate: 3, weapons: [heavy_bolter]}
  raider:
    sheet: {toughness: 35, agility: 30, max_wounds: 30, base_armour: 8, skills: [dodge]}
steps:
  - do: start
    with: {distance: 30}
    dice: [9, 2]
    expect: {acting: [brother]}
  # Target 65 and a roll of 32 are three degrees: four hits, and the dodge cancels the last.
  - do: full_auto_burst
    actor: brother
    with: {target: raider}
    dice: {attack: [32], dodge: [30], damage: [3, 1, 2, 4, 5, 5]}
    expect:
      rolls: [{purpose: attack, target: 65, degrees: 3}, {purpose: dodge, success: true}]
      events:
        - {kind: wounded, location: "@location.left_arm", n: 10}
        - {kind: wounded, location: "@location.left_arm", n: 11}
        - {kind: wounded, location: "@location.body", n: 12}
      sheets:
        raider: {wounds: 0, critical: 3, prone: true}
        brother: {weapons: [{ammo: 54}]}
      # The raider's turn is lost to the stun.
      round: 2
      acting: [brother]
---
format: 1
system: deathwatch
title: Nine days of rest
rules: [H1, H2]
characters:
  brother:
    player: true
    sheet: {toughness: 40, max_wounds: 20, wounds: 9}
steps:
  - {do: rest, actor: brother}
  - {do: elapse, with: {days: 7}, expect: {sheets: {brother: {wounds: 13}}}}
  - {do: elapse, with: {days: 1}, expect: {sheets: {brother: {wounds: 17}}}}
  - {do: elapse, with: {days: 1}, expect: {sheets: {brother: {wounds: 20}}}}
