## Inputs that cannot be read

icosahedron-bad-line = { at-line }这里应该是三个整数“x y z”，却是“{ $found }”。
icosahedron-bad-coordinate = { at-line }坐标必须是 −10^18 到 10^18 的整数，不能是“{ $found }”。
icosahedron-bad-face = { at-line }面的编号必须是 0 到 19 的整数，不能是“{ $found }”。

## Drawings

icosahedron-caption-route = 一条最短的路线，三角形上的数字是当时朝下的面。到达该格要 { $plain } 步，为了让第 { $face } 面朝下多绕 { $detour } 步，共 { $rolls } 步。
icosahedron-caption-direct = 一条最短的路线，三角形上的数字是当时朝下的面。让第 { $face } 面朝下不必绕路，共 { $rolls } 步。
icosahedron-caption-far = 距离太远，只画示意图；虚线是从原点伸出的六条直路。不管哪一面朝下要 { $plain } 步，为了第 { $face } 面多绕 { $detour } 步，共 { $rolls } 步。
icosahedron-move-start = 从 (0, 0) 出发，第 0 面
icosahedron-move = 向 { $arrow } 滚到 ({ $x }, { $y })，第 { $face } 面

## Hints, by the id of the mistake

icosahedron-hint-face_ignored = 你的答案只是到那一格的距离，没有管最后哪一面朝下。z 是做什么用的？
icosahedron-hint-net_mirrored = 你的二十面体和题目的互为镜像。向右滚一步之后，哪一面朝下？
icosahedron-hint-net_lower_half_shifted = 第 0 到 9 面的位置都对，但编号较大的面错开了一格。请检查第 5、10、15 面各与哪些面相邻。
icosahedron-hint-turn_not_in_state = 猜测：只要格子和朝下的面相同，你的搜索可能就当成已经访问过。这两种情况接下来滚到的面一定相同吗？
icosahedron-hint-negative_remainder = 坐标为负时，你有些三角形的朝向反了。在你的编程语言中，−1 除以 2 的余数是多少？
icosahedron-hint-stops_at_zeros = 你的输出在输入出现“0 0 0”的地方就结束了。本题的输入是以什么结束的？
icosahedron-hint-stops_at_100_rolls = 大约 100 步以内你都答对，超过就不对了。坐标有上限，但步数的上限也一样吗？
icosahedron-hint-arithmetic_32_bit = 数字超过约 21 亿（2³¹）之后，你的答案就错了。你用的整数类型最大能存多少？
icosahedron-hint-arithmetic_floating_point = 你最大的那些答案只有最后几位不对。计算过程中有没有哪里用到了浮点数？

## What a setter can draw from

icosahedron-knob-reach = |x| 与 |y| 的最大值
icosahedron-family-uniform = 任意的格子与面
icosahedron-family-near-origin = 靠近原点，而且指定的面需要绕路
icosahedron-family-ray = 在六条射线之一旁边，而且指定的面需要绕路
icosahedron-family-boundary = 在范围的边缘与角落
icosahedron-family-short = 最多滚五次，容易手算
icosahedron-family-zeros = 询问 0 0 0，它不代表输入结束
