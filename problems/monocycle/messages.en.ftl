## Inputs that cannot be read

monocycle-bad-sides = { at-line }expected the numbers of rows and columns, each from 1 to 25, but found “{ $found }”.
monocycle-after-end = { at-line }“{ $found }” comes after the “0 0” that ends the input.
monocycle-ends-early = { at-line }this grid should have { $rows } rows, but the input ends after { $found }.
monocycle-bad-symbol = { at-line }row { $row } of the grid has “{ $found }”, but only S, T, # and . are allowed.
monocycle-row-length = { at-line }the row should have { $columns } cells, but has { $found }.
monocycle-mark-missing = { at-line }this grid has no { $symbol }.
monocycle-mark-twice = { at-line }this is the grid’s second { $symbol }; it may have only one.

## Drawings

monocycle-caption-unreachable = T cannot be reached. The marked cells are all that the wheel can get to from S.
monocycle-caption-route = A best route: { $count } seconds. Arrows show the way the wheel faces; the list of moves has each second and its colour.
monocycle-colour = { $colour ->
   *[c0] green
    [c1] red
    [c2] blue
    [c3] yellow
    [c4] purple
}
monocycle-move-start = Start { $arrow } { monocycle-colour }
monocycle-move-roll = Roll { $arrow } { monocycle-colour }
monocycle-move-left = Turn left { $arrow } { monocycle-colour }
monocycle-move-right = Turn right { $arrow } { monocycle-colour }

## Hints, by the id of the mistake

monocycle-hint-colour_ignored = Your times are those of getting to T with any colour on the ground. Which colour has to be down at the end?
monocycle-hint-turn_changes_colour = Your wheel seems to change colour when it turns. Does a wheel roll while it turns on the spot?
monocycle-hint-ends_facing_north = Your wheel seems to finish only when it faces north. What does the statement ask of the heading at the end?
monocycle-hint-starts_facing_east = Your times are those of a wheel that starts facing east. Which way does the first of your directions point on the grid?
monocycle-hint-u_turn_in_one_second = Your wheel seems to turn right round in one second. How far can it turn in a second?
monocycle-hint-cannot_cross_start = Your wheel never seems to roll onto S again. Once it has left, is S different from any other open cell?
monocycle-hint-stops_at_first_arrival = Your wheel seems to go no further once it is on T. What can it do when it arrives with the wrong colour down?
monocycle-hint-visited_lacks_heading = A guess: your search may treat two visits to a cell as the same when the wheel faces different ways. What makes up a state?
monocycle-hint-visited_lacks_colour = A guess: your search may treat two visits to a cell as the same when different colours are down. What makes up a state?
monocycle-hint-visited_lacks_state = A guess: your times are never too low, so your search may be throwing good routes away. Does what it marks as visited include both the heading and the colour?
monocycle-hint-rows_and_columns_swapped = You are right on every square grid and wrong on many others. Which of M and N counts the rows, everywhere that you use them?
monocycle-hint-state_not_cleared = Your program starts well and then loses its way. What does one case leave behind for the next?
monocycle-hint-cases_numbered_from_zero = Your times are right. What number does the first case have in the sample?
monocycle-hint-turns_one_way = Your wheel seems to turn only one way. In how many ways can it turn in a second?

## What a setter can draw from

monocycle-knob-size = the longest side
monocycle-knob-rows = so many rows; 0 for any
monocycle-knob-columns = so many columns; 0 for any. One side is made 3 or more
monocycle-knob-walls = percent of cells that are walls
monocycle-family-open = no walls
monocycle-family-scattered = random walls; T can be reached
monocycle-family-maze = a perfect maze: one way between any two cells
monocycle-family-corridor = one winding passage
monocycle-family-unreachable = walls part S from T
monocycle-family-walled-in = S or T has walls all round
monocycle-family-neighbours = S and T side by side
monocycle-family-straight = T lies straight ahead, whole turns of the wheel away
monocycle-family-cross-start = every best route rolls over S again
monocycle-family-cross-target = every best route rolls over T before it ends there
monocycle-family-turn-trap = exposes every mistake about headings and turns
monocycle-family-colour-trap = exposes every mistake about colours, and swapped sides
