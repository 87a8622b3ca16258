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
icosahedron-hint-net_mirrored = Your solid is the mirror image of ours. Which face is down after one roll to the right?
icosahedron-hint-net_lower_half_shifted = Your faces 0 to 9 are in their places, but higher ones are one place round. Check which faces border 5, 10 and 15.
icosahedron-hint-turn_not_in_state = A guess: your search may treat two visits as the same when the cell and the face down agree. Do they always lead to the same faces next?
icosahedron-hint-negative_remainder = Some of your triangles point the wrong way where coordinates are negative. What is the remainder of −1 divided by 2 in your language?
icosahedron-hint-stops_at_zeros = Your output ends where the input has “0 0 0”. What ends the input in this version of the problem?
icosahedron-hint-stops_at_100_rolls = You are right up to about 100 rolls, and not beyond. The coordinates are bounded; is the number of rolls bounded by the same number?
icosahedron-hint-arithmetic_32_bit = You are right until the numbers pass about 2.1 billion (2³¹). How large a number does your integer type hold?
icosahedron-hint-arithmetic_floating_point = Your largest answers are wrong only in their last digits. Does a number pass through floating point anywhere?

## What a setter can draw from

icosahedron-knob-reach = the largest |x| and |y|
icosahedron-family-uniform = any cell and face
icosahedron-family-near-origin = close to the origin, with a face that needs a detour
icosahedron-family-ray = beside one of the six rays, with a face that needs a detour
icosahedron-family-boundary = on the edges and corners of the range
icosahedron-family-short = at most five rolls, easy to trace
icosahedron-family-zeros = the query 0 0 0, which does not end the input
