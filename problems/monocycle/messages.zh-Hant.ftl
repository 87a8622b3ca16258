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
monocycle-hint-visited_lacks_heading = 猜測：你的搜尋可能把同一格上方向不同的情況當成已經走過。一個狀態包含哪些資訊？
monocycle-hint-visited_lacks_colour = 猜測：你的搜尋可能把同一格上著地顏色不同的情況當成已經走過。一個狀態包含哪些資訊？
monocycle-hint-visited_lacks_state = 猜測：你的時間從不偏小，所以搜尋可能漏掉了好的路線。標記「已走過」時，是否同時考慮了方向和顏色？
monocycle-hint-rows_and_columns_swapped = 正方形的網格你都答對，其他的卻常答錯。每次用到 M 和 N 時，哪一個才是網格的高？
monocycle-hint-state_not_cleared = 你的程式一開始答對，後來就找不到路了。上一筆資料留下了什麼給下一筆？
monocycle-hint-cases_numbered_from_zero = 你算出的時間都正確。範例中第一筆資料的編號是多少？
monocycle-hint-turns_one_way = 你的車輪似乎只會往一邊轉。一秒之內，它有幾種轉法？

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
