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
monocycle-hint-rows_and_columns_swapped = You are right on every square grid and wrong on many others. Which of M and N counts the rows, everywhere that you use them?
monocycle-hint-state_not_cleared = Your program starts well and then loses its way. What does one case leave behind for the next?
monocycle-hint-cases_numbered_from_zero = Your times are right. What number does the first case have in the sample?
monocycle-hint-turns_one_way = Your wheel seems to turn only one way. In how many ways can it turn in a second?
monocycle-hint-visited_lacks_heading = Your times are those of a search that treats two visits to a cell as the same when the wheel faces different ways. What makes up a state?
monocycle-hint-visited_lacks_colour = Your times are those of a search that treats two visits to a cell as the same when different colours are down. What makes up a state?
monocycle-hint-visited_lacks_state = Your search throws good routes away. Does what it marks as visited include both the heading and the colour?
monocycle-hint-number_of_colours = Your times are those of a wheel that does not have five colours. After how many rolls is green down again?
monocycle-hint-other_colour = Your wheel ends on another colour than it starts on. Which number stands for green at the start, and which at the end?
monocycle-hint-turn_resets_colour = After a turn, your wheel has green on the ground again. Does a turn carry the colour over?
monocycle-hint-first_heading = Your times are those of a wheel that does not start facing north. Which way does your first heading point on the grid?
monocycle-hint-starts_facing_any_way = Your wheel may start facing any way. Which way does it face in the statement?
monocycle-hint-last_heading = Your wheel cannot finish in all four headings. Which of them do you look at on T?
monocycle-hint-directions_out_of_order = One of your quarter turns takes the wheel to the opposite heading. Do your four directions go round the compass in order?
monocycle-hint-direction_table = One of your four directions does not point where it should. Check each pair of row and column steps.
monocycle-hint-turn_goes_too_far = One of your two turns goes half way round. What do you add to the heading to turn left, and to turn right?
monocycle-hint-turn_missing = From one heading, your wheel cannot turn one of the two ways. What happens where the numbers of the headings wrap round?
monocycle-hint-turns_are_free = Your times count only the rolls. How long does a turn take?
monocycle-hint-move_costs = Your turns and rolls do not take the same time. How many seconds do you add for each?
monocycle-hint-turn_rolls_too = Your wheel rolls a cell whenever it turns. Can it turn on the spot, and then turn again?
monocycle-hint-rolls_backwards = Your wheel can roll backwards. Which moves does the statement allow?
monocycle-hint-target_never_reached = Your search never arrives, however near T is. May the wheel roll onto T, and can your test for the goal ever be true?
monocycle-hint-edge_left_out = Your wheel never rolls onto an outermost row or column. Which rows and columns does your test of the bounds allow?
monocycle-hint-past_the_edge = Your wheel can roll one cell past the edge of the grid. Which rows and columns does your test of the bounds allow?
monocycle-hint-walls_ignored = Your times are those of the same grids without walls. Where do you test for #?
monocycle-hint-ends_swapped = Your times are those from T to S. Where does the wheel start?
monocycle-hint-gives_up_on_target = Your search ends the first time that it is on T, green or not. What can the wheel do when it arrives with the wrong colour down?
monocycle-hint-stack_for_queue = Your times are those of a search that goes on from the newest state, so it finds a route and not the quickest. From which end do you take the next state?
monocycle-hint-answer_not_reset = You print the time of an earlier case. Is the best time so far set afresh for each case?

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
monocycle-trait-tall = the grid has more rows than columns
monocycle-trait-not-tall = the grid has no more rows than columns
monocycle-trait-wide = the grid has more columns than rows
monocycle-trait-not-wide = the grid has no more columns than rows
monocycle-trait-square = the grid is square
monocycle-trait-not-square = the grid is not square
monocycle-trait-needs-top = the best route has to roll onto the first row
monocycle-trait-not-needs-top = no best route has to roll onto the first row
monocycle-trait-needs-bottom = the best route has to roll onto the last row
monocycle-trait-not-needs-bottom = no best route has to roll onto the last row
monocycle-trait-needs-left = the best route has to roll onto the first column
monocycle-trait-not-needs-left = no best route has to roll onto the first column
monocycle-trait-needs-right = the best route has to roll onto the last column
monocycle-trait-not-needs-right = no best route has to roll onto the last column
monocycle-trait-needs-edge = the best route has to roll onto the edge of the grid
monocycle-trait-not-needs-edge = no best route has to roll onto the edge of the grid
monocycle-trait-start-on-edge = S lies on the edge
monocycle-trait-not-start-on-edge = S does not lie on the edge
monocycle-trait-target-on-edge = T lies on the edge
monocycle-trait-not-target-on-edge = T does not lie on the edge
monocycle-trait-target-above = T lies north of S
monocycle-trait-not-target-above = T does not lie north of S
monocycle-trait-target-left = T lies west of S
monocycle-trait-not-target-left = T does not lie west of S
monocycle-trait-has-walls = the grid has a wall
monocycle-trait-not-has-walls = the grid has no wall
monocycle-trait-rows = the number of rows
monocycle-trait-columns = the number of columns
monocycle-trait-longer-side = the longer side of the grid
monocycle-trait-open-cells = the number of open cells
