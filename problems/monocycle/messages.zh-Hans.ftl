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
monocycle-hint-rows_and_columns_swapped = 正方形的网格你都答对，其他的却常答错。每次用到 M 和 N 时，哪一个才是行数？
monocycle-hint-state_not_cleared = 你的程序一开始答对，后来就找不到路了。上一组数据给下一组留下了什么？
monocycle-hint-cases_numbered_from_zero = 你算出的时间都正确。样例中第一组数据的编号是多少？
monocycle-hint-turns_one_way = 你的车轮似乎只会朝一边转。一秒之内，它有几种转法？
monocycle-hint-visited_lacks_heading = 你的答案和“把同一格上方向不同的情况当成已经走过”的搜索一样。一个状态包含哪些信息？
monocycle-hint-visited_lacks_colour = 你的答案和“把同一格上着地颜色不同的情况当成已经走过”的搜索一样。一个状态包含哪些信息？
monocycle-hint-visited_lacks_state = 你的搜索漏掉了好的路线。标记“已走过”时，是否同时考虑了方向和颜色？
monocycle-hint-number_of_colours = 你的答案和颜色不是五种的车轮一样。滚几步之后，绿色会再次着地？
monocycle-hint-other_colour = 你的车轮结束时着地的颜色和开始时不同。开始和结束时，绿色各用哪个数字表示？
monocycle-hint-turn_resets_colour = 你的车轮转向后，着地的颜色又变回绿色。转向时有保留颜色吗？
monocycle-hint-first_heading = 你的答案和一开始不朝北的车轮一样。你的起始方向在网格上指向哪边？
monocycle-hint-starts_facing_any_way = 你的车轮一开始可以朝任何方向。题目规定它朝哪边？
monocycle-hint-last_heading = 你的车轮不是四个方向都能结束。在 T 上，你检查了哪些方向？
monocycle-hint-directions_out_of_order = 你的某个 90° 转向会让车轮掉头。你的四个方向是按顺时针或逆时针排列的吗？
monocycle-hint-direction_table = 你的四个方向中，有一个指错了。请逐一检查每组行与列的位移。
monocycle-hint-turn_goes_too_far = 你的两种转向中，有一种转了 180°。左转和右转时，方向各加了多少？
monocycle-hint-turn_missing = 朝某个方向时，你的车轮少了一种转向。方向的编号绕回头时会发生什么事？
monocycle-hint-turns_are_free = 你的时间只算了滚动。转向要花多久？
monocycle-hint-move_costs = 你的转向和滚动花的时间不一样。每种动作各加了几秒？
monocycle-hint-turn_rolls_too = 你的车轮每次转向都会前进一格。它能不能原地转向，再接着转一次？
monocycle-hint-rolls_backwards = 你的车轮可以倒着滚。题目允许哪些动作？
monocycle-hint-target_never_reached = 不论 T 有多近，你的搜索都到不了。车轮可以滚到 T 上吗？你的终点条件有可能成立吗？
monocycle-hint-edge_left_out = 你的车轮从不滚到最外侧的某一行或某一列。你的边界判断允许哪些位置？
monocycle-hint-past_the_edge = 你的车轮可以滚到网格外一格。你的边界判断允许哪些位置？
monocycle-hint-walls_ignored = 你的答案和没有墙的网格一样。你在哪里检查了 #？
monocycle-hint-ends_swapped = 你的答案是从 T 到 S 的时间。车轮从哪里出发？
monocycle-hint-gives_up_on_target = 你的搜索第一次到 T 就结束，不管着地的是不是绿色。到达时颜色不对，它还能怎么做？
monocycle-hint-stack_for_queue = 你的答案和“从最新的状态继续”的搜索一样，找到的路线不是最快的。你是从哪一端取出下一个状态？
monocycle-hint-answer_not_reset = 你输出了前面某组数据的时间。每组数据开始时，有重置当前的最佳时间吗？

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
monocycle-trait-tall = 行数多于列数
monocycle-trait-not-tall = 行数不多于列数
monocycle-trait-wide = 列数多于行数
monocycle-trait-not-wide = 列数不多于行数
monocycle-trait-square = 网格是正方形
monocycle-trait-not-square = 网格不是正方形
monocycle-trait-needs-top = 最佳路线必须滚上最上面一行
monocycle-trait-not-needs-top = 没有非得滚上最上面一行不可的最佳路线
monocycle-trait-needs-bottom = 最佳路线必须滚上最下面一行
monocycle-trait-not-needs-bottom = 没有非得滚上最下面一行不可的最佳路线
monocycle-trait-needs-left = 最佳路线必须滚上最左边一列
monocycle-trait-not-needs-left = 没有非得滚上最左边一列不可的最佳路线
monocycle-trait-needs-right = 最佳路线必须滚上最右边一列
monocycle-trait-not-needs-right = 没有非得滚上最右边一列不可的最佳路线
monocycle-trait-needs-edge = 最佳路线必须滚上网格的边缘
monocycle-trait-not-needs-edge = 没有非得滚上网格的边缘不可的最佳路线
monocycle-trait-start-on-edge = S 在边缘
monocycle-trait-not-start-on-edge = S 不在边缘
monocycle-trait-target-on-edge = T 在边缘
monocycle-trait-not-target-on-edge = T 不在边缘
monocycle-trait-target-above = T 在 S 的北方
monocycle-trait-not-target-above = T 不在 S 的北方
monocycle-trait-target-left = T 在 S 的西方
monocycle-trait-not-target-left = T 不在 S 的西方
monocycle-trait-has-walls = 网格上有墙
monocycle-trait-not-has-walls = 网格上没有墙
monocycle-trait-rows = 行数
monocycle-trait-columns = 列数
monocycle-trait-longer-side = 网格较长的一边
monocycle-trait-open-cells = 可走的格数
