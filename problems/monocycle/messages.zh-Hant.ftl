## Inputs that cannot be read

monocycle-bad-sides = { at-line }這裡應該是網格的高與寬（各為 1 到 25），卻是「{ $found }」。
monocycle-after-end = { at-line }「0 0」已經結束輸入，後面卻還有「{ $found }」。
monocycle-ends-early = { at-line }這個網格應該有 { $rows } 行，但輸入在 { $found } 行之後就結束了。
monocycle-bad-symbol = { at-line }網格的第 { $row } 行出現「{ $found }」，但只能使用 S、T、# 和 .。
monocycle-row-length = { at-line }這一行應該有 { $columns } 格，實際有 { $found } 格。
monocycle-mark-missing = { at-line }這個網格沒有 { $symbol }。
monocycle-mark-twice = { at-line }網格中出現第二個 { $symbol }，但只能有一個。

## Drawings

monocycle-caption-unreachable = 無法到達 T。標示的格子就是從 S 出發能到達的全部範圍。
monocycle-caption-route = 一條最快的路線：{ $count } 秒。箭頭是車輪的方向，每一秒的動作與著地顏色列在「逐步動作」中。
monocycle-colour = { $colour ->
   *[c0] 綠色
    [c1] 紅色
    [c2] 藍色
    [c3] 黃色
    [c4] 紫色
}
monocycle-move-start = 出發 { $arrow } { monocycle-colour }
monocycle-move-roll = 前進 { $arrow } { monocycle-colour }
monocycle-move-left = 左轉 { $arrow } { monocycle-colour }
monocycle-move-right = 右轉 { $arrow } { monocycle-colour }

## Hints, by the id of the mistake

monocycle-hint-colour_ignored = 你的答案是不管哪種顏色著地、只要到達 T 的時間。結束時必須是哪種顏色著地？
monocycle-hint-turn_changes_colour = 你的車輪似乎在轉向時也換了顏色。原地轉向時，車輪有滾動嗎？
monocycle-hint-ends_facing_north = 你的車輪似乎要朝北才算結束。題目對結束時的方向有要求嗎？
monocycle-hint-starts_facing_east = 你的答案和一開始朝東的車輪一樣。你的第一個方向在網格上指向哪邊？
monocycle-hint-u_turn_in_one_second = 你的車輪似乎一秒就能掉頭。一秒最多能轉幾度？
monocycle-hint-cannot_cross_start = 你的車輪似乎不會再回到 S。離開之後，S 和其他空地有什麼不同嗎？
monocycle-hint-stops_at_first_arrival = 你的車輪似乎一到 T 就不再前進。到達時顏色不對，它還能怎麼做？
monocycle-hint-rows_and_columns_swapped = 正方形的網格你都答對，其他的卻常答錯。每次用到 M 和 N 時，哪一個才是網格的高？
monocycle-hint-state_not_cleared = 你的程式一開始答對，後來就找不到路了。上一筆資料留下了什麼給下一筆？
monocycle-hint-cases_numbered_from_zero = 你算出的時間都正確。範例中第一筆資料的編號是多少？
monocycle-hint-turns_one_way = 你的車輪似乎只會往一邊轉。一秒之內，它有幾種轉法？
monocycle-hint-visited_lacks_heading = 你的答案和「把同一格上方向不同的情況當成已經走過」的搜尋一樣。一個狀態包含哪些資訊？
monocycle-hint-visited_lacks_colour = 你的答案和「把同一格上著地顏色不同的情況當成已經走過」的搜尋一樣。一個狀態包含哪些資訊？
monocycle-hint-visited_lacks_state = 你的搜尋漏掉了好的路線。標記「已走過」時，是否同時考慮了方向和顏色？
monocycle-hint-number_of_colours = 你的答案和顏色不是五種的車輪一樣。滾幾步之後，綠色會再次著地？
monocycle-hint-other_colour = 你的車輪結束時著地的顏色和開始時不同。開始和結束時，綠色各用哪個數字表示？
monocycle-hint-turn_resets_colour = 你的車輪轉向後，著地的顏色又變回綠色。轉向時有保留顏色嗎？
monocycle-hint-first_heading = 你的答案和一開始不朝北的車輪一樣。你的起始方向在網格上指向哪邊？
monocycle-hint-starts_facing_any_way = 你的車輪一開始可以朝任何方向。題目規定它朝哪邊？
monocycle-hint-last_heading = 你的車輪不是四個方向都能結束。在 T 上，你檢查了哪些方向？
monocycle-hint-directions_out_of_order = 你的某個 90° 轉向會讓車輪掉頭。你的四個方向是依順時針或逆時針排列的嗎？
monocycle-hint-direction_table = 你的四個方向中，有一個指錯了。請逐一檢查每組列與欄的位移。
monocycle-hint-turn_goes_too_far = 你的兩種轉向中，有一種轉了 180°。左轉和右轉時，方向各加了多少？
monocycle-hint-turn_missing = 朝某個方向時，你的車輪少了一種轉向。方向的編號繞回頭時會發生什麼事？
monocycle-hint-turns_are_free = 你的時間只算了滾動。轉向要花多久？
monocycle-hint-move_costs = 你的轉向和滾動花的時間不一樣。每種動作各加了幾秒？
monocycle-hint-turn_rolls_too = 你的車輪每次轉向都會前進一格。它能不能原地轉向，再接著轉一次？
monocycle-hint-rolls_backwards = 你的車輪可以倒著滾。題目允許哪些動作？
monocycle-hint-target_never_reached = 不論 T 有多近，你的搜尋都到不了。車輪可以滾到 T 上嗎？你的終點條件有可能成立嗎？
monocycle-hint-edge_left_out = 你的車輪從不滾到最外側的某一列或某一欄。你的邊界判斷允許哪些位置？
monocycle-hint-past_the_edge = 你的車輪可以滾到網格外一格。你的邊界判斷允許哪些位置？
monocycle-hint-walls_ignored = 你的答案和沒有牆的網格一樣。你在哪裡檢查了 #？
monocycle-hint-ends_swapped = 你的答案是從 T 到 S 的時間。車輪從哪裡出發？
monocycle-hint-gives_up_on_target = 你的搜尋第一次到 T 就結束，不管著地的是不是綠色。到達時顏色不對，它還能怎麼做？
monocycle-hint-stack_for_queue = 你的答案和「從最新的狀態繼續」的搜尋一樣，找到的路線不是最快的。你是從哪一端取出下一個狀態？
monocycle-hint-answer_not_reset = 你印出了前面某筆資料的時間。每筆資料開始時，有重設目前的最佳時間嗎？

## What a setter can draw from

monocycle-knob-size = 最長的邊
monocycle-knob-rows = 南北向的格數；0 表示不限
monocycle-knob-columns = 東西向的格數；0 表示不限。至少一邊會有 3 格以上
monocycle-knob-walls = 牆所占的百分比
monocycle-family-open = 沒有牆
monocycle-family-scattered = 隨機的牆；到得了 T
monocycle-family-maze = 完美迷宮：任兩格之間只有一條路
monocycle-family-corridor = 一條蜿蜒的通道
monocycle-family-unreachable = 牆把 S 和 T 隔開
monocycle-family-walled-in = S 或 T 四周都是牆
monocycle-family-neighbours = S 和 T 相鄰
monocycle-family-straight = T 在正前方，距離剛好是輪子的整數圈
monocycle-family-cross-start = 每條最佳路線都會再經過 S
monocycle-family-cross-target = 每條最佳路線都會先經過 T，才停在 T
monocycle-family-turn-trap = 能抓到所有與方向、轉彎有關的錯誤
monocycle-family-colour-trap = 能抓到所有與顏色有關的錯誤，以及長寬顛倒
monocycle-trait-tall = 網格的高大於寬
monocycle-trait-not-tall = 網格的高不大於寬
monocycle-trait-wide = 網格的寬大於高
monocycle-trait-not-wide = 網格的寬不大於高
monocycle-trait-square = 網格是正方形
monocycle-trait-not-square = 網格不是正方形
monocycle-trait-needs-top = 最佳路線必須滾上最上面一排
monocycle-trait-not-needs-top = 沒有非得滾上最上面一排不可的最佳路線
monocycle-trait-needs-bottom = 最佳路線必須滾上最下面一排
monocycle-trait-not-needs-bottom = 沒有非得滾上最下面一排不可的最佳路線
monocycle-trait-needs-left = 最佳路線必須滾上最左邊一排
monocycle-trait-not-needs-left = 沒有非得滾上最左邊一排不可的最佳路線
monocycle-trait-needs-right = 最佳路線必須滾上最右邊一排
monocycle-trait-not-needs-right = 沒有非得滾上最右邊一排不可的最佳路線
monocycle-trait-needs-edge = 最佳路線必須滾上網格的邊緣
monocycle-trait-not-needs-edge = 沒有非得滾上網格的邊緣不可的最佳路線
monocycle-trait-start-on-edge = S 在邊緣
monocycle-trait-not-start-on-edge = S 不在邊緣
monocycle-trait-target-on-edge = T 在邊緣
monocycle-trait-not-target-on-edge = T 不在邊緣
monocycle-trait-target-above = T 在 S 的北方
monocycle-trait-not-target-above = T 不在 S 的北方
monocycle-trait-target-left = T 在 S 的西方
monocycle-trait-not-target-left = T 不在 S 的西方
monocycle-trait-has-walls = 網格上有牆
monocycle-trait-not-has-walls = 網格上沒有牆
monocycle-trait-rows = 網格的高
monocycle-trait-columns = 網格的寬
monocycle-trait-longer-side = 網格較長的一邊
monocycle-trait-open-cells = 可走的格數
