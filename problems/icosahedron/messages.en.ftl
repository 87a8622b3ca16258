## Inputs that cannot be read

icosahedron-bad-line = { at-line }expected three whole numbers “x y z”, but found “{ $found }”.
icosahedron-bad-coordinate = { at-line }a coordinate is a whole number from −10^18 to 10^18, not “{ $found }”.
icosahedron-bad-face = { at-line }a face is a whole number from 0 to 19, not “{ $found }”.

## Drawings

icosahedron-caption-route = A best route, with the face that is down on each triangle. Rolls: { $plain } to reach the cell, plus { $detour } for face { $face }, makes { $rolls }.
icosahedron-caption-direct = A best route, with the face that is down on each triangle. Face { $face } needs no detour. Rolls: { $rolls }.
icosahedron-caption-far = Too far to draw, so a sketch; the dashed lines are the six straight strips from the origin. The plain distance is { $plain } rolls and face { $face } needs a detour of { $detour }, which makes { $rolls }.
icosahedron-move-start = Start on (0, 0), face 0
icosahedron-move = Roll { $arrow } to ({ $x }, { $y }), face { $face }

## Hints, by the id of the mistake

icosahedron-hint-face_ignored = Your answers are the distances to the cells, whichever face ends up down. What is z for?
icosahedron-hint-net_lower_half_shifted = Your faces 0 to 9 are in their places, but higher ones are one place round. Check which faces border 5, 10 and 15.
icosahedron-hint-negative_remainder = Some of your triangles point the wrong way where coordinates are negative. What is the remainder of −1 divided by 2 in your language?
icosahedron-hint-stops_at_zeros = Your output ends where the input has “0 0 0”. What ends the input in this version of the problem?
icosahedron-hint-stops_at_100_rolls = You are right up to about 100 rolls, and not beyond. The coordinates are bounded; is the number of rolls bounded by the same number?
icosahedron-hint-arithmetic_32_bit = You are right until the numbers pass about 2.1 billion (2³¹). How large a number does your integer type hold?
icosahedron-hint-arithmetic_floating_point = Your largest answers are wrong only in their last digits. Does a number pass through floating point anywhere?
icosahedron-hint-net_mirrored = Your answers are right for the cell (−x, y), so your solid is the mirror image of ours. Which face is down after one roll to the right?
icosahedron-hint-turn_not_in_state = Your answers are those of a search that treats two visits as the same when the cell and the face down agree. Do they always lead to the same faces next?
icosahedron-hint-arithmetic_8_bit = You are right up to 127 rolls, and not beyond. How large a number does the type of your counts hold?
icosahedron-hint-upside_down = Your plane is upside down: your answers are right for a cell with −y in place of y. When x + y is even, is the third neighbour above or below?
icosahedron-hint-coordinates_swapped = Your answers are right for the cell (y, x). In which order do you read, store and look up the coordinates?
icosahedron-hint-sign_dropped = Your answers are right for the cell with a minus sign left out. Do the faces lie alike on both sides of an axis?
icosahedron-hint-face_off_by_one = Your answers are right for the face with the next or the previous number. From which number are the faces counted?
icosahedron-hint-cell_off_by_one = Your answers are right for a cell next to the one that is asked for. Do the start and the queries use the same offset into your table?
icosahedron-hint-starts_turned = Your solid starts on face 0, but turned. Which face is down after one roll to (0, 1)?
icosahedron-hint-starts_on_another_face = Your solid does not start on face 0. What is your first state?
icosahedron-hint-net_entry_wrong = Your answers are those of a table of neighbours with one face’s row wrong or out of order. Compare yours with the statement’s, entry by entry.
icosahedron-hint-third_neighbour = Your cells do not all have the third neighbour that the statement gives them. What decides whether it is above or below?
icosahedron-hint-upright_roll = A roll up or down gives you the wrong face, or leaves the solid turned wrongly. Roll up and back down: are you where you began?
icosahedron-hint-sideways_roll = A roll left or right gives you the wrong face, or leaves the solid turned wrongly. Which edge is on the left when a triangle points up, and when it points down?
icosahedron-hint-roll_turns_wrongly = After a roll, your solid lies turned wrongly. Roll once each way and back: do you always get the state that you began with?
icosahedron-hint-face_not_in_state = Your answers are those of a search that treats two visits to a cell as the same when different faces are down. What makes up a state?
icosahedron-hint-ends_turned_one_way = Your solid may not end turned in all three ways. Over which of them do you take the least?
icosahedron-hint-count_overwritten = For each cell and face you keep the last count that you find, which is the largest of its three turns. Which one is asked for?
icosahedron-hint-box_too_small = You go wrong only at the rim of the range. May a best route pass through cells beyond the bounds of the queries?

## What a setter can draw from

icosahedron-knob-reach = the largest |x| and |y|
icosahedron-family-uniform = any cell and face
icosahedron-family-near-origin = close to the origin, with a face that needs a detour
icosahedron-family-ray = beside one of the six rays, with a face that needs a detour
icosahedron-family-boundary = on the edges and corners of the range
icosahedron-family-short = at most five rolls, easy to trace
icosahedron-family-zeros = the query 0 0 0, which does not end the input
icosahedron-trait-negative-x = x is negative
icosahedron-trait-not-negative-x = x is not negative
icosahedron-trait-negative-y = y is negative
icosahedron-trait-not-negative-y = y is not negative
icosahedron-trait-negative = a coordinate is negative
icosahedron-trait-not-negative = neither coordinate is negative
icosahedron-trait-origin = the goal is the starting cell
icosahedron-trait-not-origin = the goal is not the starting cell
icosahedron-trait-on-axis = x or y is 0
icosahedron-trait-not-on-axis = neither x nor y is 0
icosahedron-trait-odd = x + y is odd
icosahedron-trait-not-odd = x + y is even
icosahedron-trait-detour = the wanted face takes a detour
icosahedron-trait-not-detour = the wanted face takes no detour
icosahedron-trait-steep = |y| is greater than |x|
icosahedron-trait-not-steep = |y| is no greater than |x|
icosahedron-trait-z = the face z
icosahedron-trait-reach = the greater of |x| and |y|
icosahedron-trait-x-distance = |x|
icosahedron-trait-y-distance = |y|
icosahedron-trait-x = x
icosahedron-trait-y = y
