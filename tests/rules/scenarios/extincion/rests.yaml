format: 1
system: extincion
title: A coffee break restores half of CON after an hour, once in 24 from its start
rules: [X13, X15]
characters:
  ana: {player: true, sheet: {constitution: 13, max_hp: 10, hp: 1, adrenaline: 4}}
steps:
  - {do: coffee_break, actor: ana, dice: []}
  - {do: hit_the_bunk, actor: ana, expect: {refused: already_resting}}
  - {do: elapse, with: {seconds: 3599}, expect: {sheets: {ana: {hp: 1}}}}
  - {do: elapse, with: {seconds: 1}, dice: [], expect: {sheets: {ana: {hp: 7, adrenaline: 4}}}}
  - {do: elapse, with: {hours: 22, seconds: 3599}, expect: {sheets: {ana: {hp: 7}}}}
  - {do: coffee_break, actor: ana, expect: {refused: rest_too_soon}}
  - {do: elapse, with: {seconds: 1}}
  - {do: coffee_break, actor: ana}
  - {do: elapse, with: {hours: 1}, expect: {sheets: {ana: {hp: 10}}}}
---
format: 1
system: extincion
title: The bunk restores everything after six hours, on a limit of its own
rules: [X14, X15]
characters:
  ana: {player: true, sheet: {max_hp: 30, hp: 1, max_adrenaline: 8, adrenaline: 0}}
steps:
  - {do: hit_the_bunk, actor: ana}
  - {do: elapse, with: {hours: 5, minutes: 59}, expect: {sheets: {ana: {hp: 1, adrenaline: 0}}}}
  - {do: elapse, with: {minutes: 1}, expect: {sheets: {ana: {hp: 30, adrenaline: 8}}}}
  - {do: coffee_break, actor: ana}
  - {do: elapse, with: {hours: 17}}
  - {do: hit_the_bunk, actor: ana, expect: {refused: rest_too_soon}}
  - {do: elapse, with: {hours: 1}}
  - {do: hit_the_bunk, actor: ana}
---
format: 1
system: extincion
title: A broken rest gives nothing and uses up nothing
rules: [X15]
characters:
  ana: {player: true, sheet: {constitution: 10, max_hp: 30, hp: 1}}
  bo: {player: true, sheet: {hp: 0}}
steps:
  - {do: coffee_break, actor: bo, expect: {refused: incapacitated}}
  - {do: break_rest, actor: ana, expect: {refused: not_resting}}
  - {do: coffee_break, actor: ana}
  - {do: elapse, with: {minutes: 59}}
  - {do: break_rest, actor: ana}
  - {do: elapse, with: {hours: 2}, expect: {sheets: {ana: {hp: 1}}}}
  - {do: coffee_break, actor: ana}
  - {do: start, expect: {events: [{kind: rest_broken}]}}
  - {do: coffee_break, actor: ana, expect: {refused: not_in_a_fight}}
  - {do: end}
  - {do: elapse, with: {hours: 2}, expect: {sheets: {ana: {hp: 1}}}}
  - {do: coffee_break, actor: ana}
  - {do: damage, actor: ana, with: {amount: 1, leave: true}, dice: [1, 1], expect: {events: [{kind: rest_broken}]}}
  - {do: coffee_break, actor: ana}
  - {do: elapse, with: {hours: 1}, expect: {sheets: {ana: {hp: 6}}}}
