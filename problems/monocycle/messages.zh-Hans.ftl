## Inputs that cannot be read

monocycle-bad-sides = { at-line }这里应该是行数和列数（各为 1 到 25），却是“{ $found }”。
monocycle-after-end = { at-line }“0 0”已经结束输入，后面却还有“{ $found }”。
monocycle-ends-early = { at-line }这个网格应该有 { $rows } 行，但输入在 { $found } 行之后就结束了。
monocycle-bad-symbol = { at-line }网格的第 { $row } 行出现“{ $found }”，但只能使用 S、T、# 和 .。
monocycle-row-length = { at-line }这一行应该有 { $columns } 格，实际有 { $found } 格。
monocycle-mark-missing = { at-line }这个网格没有 { $symbol }。
monocycle-mark-twice = { at-line }网格中出现第二个 { $symbol }，但只能有一个。

## Drawings

monocycle-caption-unreachable = 无法到达 T。标出的格子就是从 S 出发能到达的全部范围。
monocycle-caption-route = 一条最快的路线：{ $count } 秒。箭头是车轮的朝向，每一秒的动作和着地颜色列在“逐步动作”中。
monocycle-colour = { $colour ->
   *[c0] 绿色
    [c1] 红色
    [c2] 蓝色
    [c3] 黄色
    [c4] 紫色
}
monocycle-move-start = 出发 { $arrow } { monocycle-colour }
monocycle-move-roll = 前进 { $arrow } { monocycle-colour }
monocycle-move-left = 左转 { $arrow } { monocycle-colour }
monocycle-move-right = 右转 { $arrow } { monocycle-colour }

## Hints, by the id of the mistake

monocycle-hint-colour_ignored = 你的答案是不管哪种颜色着地、只要到达 T 的时间。结束时必须是哪种颜色着地？
monocycle-hint-turn_changes_colour = 你的车轮似乎在转向时也换了颜色。原地转向时，车轮滚动了吗？
monocycle-hint-ends_facing_north = 你的车轮似乎要朝北才算结束。题目对结束时的朝向有要求吗？
monocycle-hint-starts_facing_east = 你的答案和一开始朝东的车轮一样。你的第一个方向在网格上指向哪边？
monocycle-hint-u_turn_in_one_second = 你的车轮似乎一秒就能掉头。一秒最多能转多少度？
monocycle-hint-cannot_cross_start = 你的车轮似乎不会再回到 S。离开之后，S 和其他空地有什么不同吗？
monocycle-hint-stops_at_first_arrival = 你的车轮似乎一到 T 就不再前进。到达时颜色不对，它还能怎么做？
monocycle-hint-visited_lacks_heading = 猜测：你的搜索可能把同一格上朝向不同的情况当成已经访问过。一个状态包含哪些信息？
monocycle-hint-visited_lacks_colour = 猜测：你的搜索可能把同一格上着地颜色不同的情况当成已经访问过。一个状态包含哪些信息？
monocycle-hint-visited_lacks_state = 猜测：你的时间从不偏小，所以搜索可能漏掉了好的路线。标记“已访问”时，是否同时考虑了朝向和颜色？
monocycle-hint-rows_and_columns_swapped = 正方形的网格你都答对，其他的却常答错。每次用到 M 和 N 时，哪一个才是行数？
monocycle-hint-state_not_cleared = 你的程序一开始答对，后来就找不到路了。上一组数据给下一组留下了什么？
monocycle-hint-cases_numbered_from_zero = 你算出的时间都正确。样例中第一组数据的编号是多少？
monocycle-hint-turns_one_way = 你的车轮似乎只会朝一边转。一秒之内，它有几种转法？

## What a setter can draw from

monocycle-knob-size = 最长的边
monocycle-knob-rows = 南北向的格数；0 表示不限
monocycle-knob-columns = 东西向的格数；0 表示不限。至少一边会有 3 格以上
monocycle-knob-walls = 墙所占的百分比
monocycle-family-open = 没有墙
monocycle-family-scattered = 随机的墙；能到达 T
monocycle-family-maze = 完美迷宫：任意两格之间只有一条路
monocycle-family-corridor = 一条蜿蜒的通道
monocycle-family-unreachable = 墙把 S 和 T 隔开
monocycle-family-walled-in = S 或 T 四周都是墙
monocycle-family-neighbours = S 和 T 相邻
monocycle-family-straight = T 在正前方，距离正好是轮子的整数圈
monocycle-family-cross-start = 每条最优路线都会再经过 S
monocycle-family-cross-target = 每条最优路线都会先经过 T，才停在 T
monocycle-family-turn-trap = 能查出所有与方向、转弯有关的错误
monocycle-family-colour-trap = 能查出所有与颜色有关的错误，以及长宽颠倒
