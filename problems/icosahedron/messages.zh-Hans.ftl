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
icosahedron-hint-net_lower_half_shifted = 第 0 到 9 面的位置都对，但编号较大的面错开了一格。请检查第 5、10、15 面各与哪些面相邻。
icosahedron-hint-negative_remainder = 坐标为负时，你有些三角形的朝向反了。在你的编程语言中，−1 除以 2 的余数是多少？
icosahedron-hint-stops_at_zeros = 你的输出在输入出现“0 0 0”的地方就结束了。本题的输入是以什么结束的？
icosahedron-hint-stops_at_100_rolls = 大约 100 步以内你都答对，超过就不对了。坐标有上限，但步数的上限也一样吗？
icosahedron-hint-arithmetic_32_bit = 数字超过约 21 亿（2³¹）之后，你的答案就错了。你用的整数类型最大能存多少？
icosahedron-hint-arithmetic_floating_point = 你最大的那些答案只有最后几位不对。计算过程中有没有哪里用到了浮点数？
icosahedron-hint-net_mirrored = 你的答案是 (−x, y) 这一格的正解，所以你的二十面体和题目的互为镜像。往右滚一步之后，哪一面朝下？
icosahedron-hint-turn_not_in_state = 你的答案和“格子与朝下的面相同就当成已经走过”的搜索一样。这两种情况接下来滚到的面一定相同吗？
icosahedron-hint-arithmetic_8_bit = 127 步以内你都答对，超过就不对了。你用来存步数的类型最大能存多少？
icosahedron-hint-upside_down = 你的平面上下颠倒了：你的答案是把 y 换成 −y 之后某一格的正解。x + y 为偶数时，第三个相邻格在上面还是下面？
icosahedron-hint-coordinates_swapped = 你的答案是 (y, x) 这一格的正解。你读入、存储和查表时，坐标的顺序各是什么？
icosahedron-hint-sign_dropped = 你的答案是去掉负号之后那一格的正解。坐标轴两侧的面，排列方式相同吗？
icosahedron-hint-face_off_by_one = 你的答案是编号差一的那一面的正解。面是从几开始编号的？
icosahedron-hint-cell_off_by_one = 你的答案是旁边某一格的正解。起点和查询用的数组偏移量一样吗？
icosahedron-hint-starts_turned = 你的二十面体从第 0 面开始，但转了个方向。滚到 (0, 1) 之后，哪一面朝下？
icosahedron-hint-starts_on_another_face = 你的二十面体不是从第 0 面开始。你的初始状态是什么？
icosahedron-hint-net_entry_wrong = 你的答案和“相邻面表格中有一面的数据有误或顺序不对”的结果一样。请逐项与题目的表格比对。
icosahedron-hint-third_neighbour = 你有些格子的第三个相邻格和题目不同。它在上面还是下面，是由什么决定的？
icosahedron-hint-upright_roll = 往上或往下滚之后，你的面或朝向不对。往上滚再滚回来，有回到原来的状态吗？
icosahedron-hint-sideways_roll = 往左或往右滚之后，你的面或朝向不对。三角形朝上和朝下时，左边各是哪一条边？
icosahedron-hint-roll_turns_wrongly = 滚动之后，你的二十面体朝向不对。往每个方向滚一步再滚回来，都能回到原来的状态吗？
icosahedron-hint-face_not_in_state = 你的答案和“把同一格上朝下的面不同的情况当成已经走过”的搜索一样。一个状态包含哪些信息？
icosahedron-hint-ends_turned_one_way = 你的二十面体不是三种朝向都能结束。你是在哪些朝向之中取最小值？
icosahedron-hint-count_overwritten = 对每个格子与面，你留下的是最后找到的步数，也就是三种朝向中最大的。题目要的是哪一个？
icosahedron-hint-box_too_small = 你只在范围的边缘答错。最佳路线有可能经过查询范围以外的格子吗？

## What a setter can draw from

icosahedron-knob-reach = |x| 与 |y| 的最大值
icosahedron-family-uniform = 任意的格子与面
icosahedron-family-near-origin = 靠近原点，而且指定的面需要绕路
icosahedron-family-ray = 在六条射线之一旁边，而且指定的面需要绕路
icosahedron-family-boundary = 在范围的边缘与角落
icosahedron-family-short = 最多滚五次，容易手算
icosahedron-family-zeros = 询问 0 0 0，它不代表输入结束
icosahedron-trait-negative-x = x 是负数
icosahedron-trait-not-negative-x = x 不是负数
icosahedron-trait-negative-y = y 是负数
icosahedron-trait-not-negative-y = y 不是负数
icosahedron-trait-negative = 有坐标是负数
icosahedron-trait-not-negative = 两个坐标都不是负数
icosahedron-trait-origin = 终点就是起点那一格
icosahedron-trait-not-origin = 终点不是起点那一格
icosahedron-trait-on-axis = x 或 y 是 0
icosahedron-trait-not-on-axis = x 与 y 都不是 0
icosahedron-trait-odd = x + y 是奇数
icosahedron-trait-not-odd = x + y 是偶数
icosahedron-trait-detour = 要让指定的面朝下必须绕路
icosahedron-trait-not-detour = 不必绕路就能让指定的面朝下
icosahedron-trait-steep = |y| 大于 |x|
icosahedron-trait-not-steep = |y| 不大于 |x|
icosahedron-trait-z = 面 z
icosahedron-trait-reach = |x| 与 |y| 中较大者
icosahedron-trait-x-distance = |x|
icosahedron-trait-y-distance = |y|
icosahedron-trait-x = x
icosahedron-trait-y = y
