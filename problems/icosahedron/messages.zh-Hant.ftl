## Inputs that cannot be read

icosahedron-bad-line = { at-line }這裡應該是三個整數「x y z」，卻是「{ $found }」。
icosahedron-bad-coordinate = { at-line }座標必須是 −10^18 到 10^18 的整數，不能是「{ $found }」。
icosahedron-bad-face = { at-line }面的編號必須是 0 到 19 的整數，不能是「{ $found }」。

## Drawings

icosahedron-caption-route = 一條最短的路線，三角形上的數字是當時朝下的面。到達該格要 { $plain } 步，為了讓第 { $face } 面朝下多繞 { $detour } 步，共 { $rolls } 步。
icosahedron-caption-direct = 一條最短的路線，三角形上的數字是當時朝下的面。讓第 { $face } 面朝下不必繞路，共 { $rolls } 步。
icosahedron-caption-far = 距離太遠，只畫示意圖；虛線是從原點伸出的六條直路。不管哪一面朝下要 { $plain } 步，為了第 { $face } 面多繞 { $detour } 步，共 { $rolls } 步。
icosahedron-move-start = 從 (0, 0) 出發，第 0 面
icosahedron-move = 往 { $arrow } 滾到 ({ $x }, { $y })，第 { $face } 面

## Hints, by the id of the mistake

icosahedron-hint-face_ignored = 你的答案只是到那一格的距離，沒有管最後哪一面朝下。z 是做什麼用的？
icosahedron-hint-net_lower_half_shifted = 第 0 到 9 面的位置都對，但編號較大的面錯開了一格。請檢查第 5、10、15 面各與哪些面相鄰。
icosahedron-hint-negative_remainder = 座標為負時，你有些三角形的方向反了。在你的程式語言中，−1 除以 2 的餘數是多少？
icosahedron-hint-stops_at_zeros = 你的輸出在輸入出現「0 0 0」的地方就結束了。本題的輸入是以什麼結束的？
icosahedron-hint-stops_at_100_rolls = 大約 100 步以內你都答對，超過就不對了。座標有上限，但步數的上限也一樣嗎？
icosahedron-hint-arithmetic_32_bit = 數字超過約 21 億（2³¹）之後，你的答案就錯了。你用的整數型別最大能存多少？
icosahedron-hint-arithmetic_floating_point = 你最大的那些答案只有最後幾位不對。計算過程中有沒有哪裡用到浮點數？
icosahedron-hint-net_mirrored = 你的答案是 (−x, y) 這一格的正解，所以你的二十面體和題目的互為鏡像。往右滾一步之後，哪一面朝下？
icosahedron-hint-turn_not_in_state = 你的答案和「格子與朝下的面相同就當成已經走過」的搜尋一樣。這兩種情況接下來滾到的面一定相同嗎？
icosahedron-hint-arithmetic_8_bit = 127 步以內你都答對，超過就不對了。你用來存步數的型別最大能存多少？
icosahedron-hint-upside_down = 你的平面上下顛倒了：你的答案是把 y 換成 −y 之後某一格的正解。x + y 為偶數時，第三個相鄰格在上面還是下面？
icosahedron-hint-coordinates_swapped = 你的答案是 (y, x) 這一格的正解。你讀入、儲存和查表時，座標的順序各是什麼？
icosahedron-hint-sign_dropped = 你的答案是去掉負號之後那一格的正解。座標軸兩側的面，排列方式相同嗎？
icosahedron-hint-face_off_by_one = 你的答案是編號差一的那一面的正解。面是從幾開始編號的？
icosahedron-hint-cell_off_by_one = 你的答案是旁邊某一格的正解。起點和查詢用的陣列位移量一樣嗎？
icosahedron-hint-starts_turned = 你的二十面體從第 0 面開始，但轉了個方向。滾到 (0, 1) 之後，哪一面朝下？
icosahedron-hint-starts_on_another_face = 你的二十面體不是從第 0 面開始。你的初始狀態是什麼？
icosahedron-hint-net_entry_wrong = 你的答案和「相鄰面表格中有一面的資料有誤或順序不對」的結果一樣。請逐項與題目的表格比對。
icosahedron-hint-third_neighbour = 你有些格子的第三個相鄰格和題目不同。它在上面還是下面，是由什麼決定的？
icosahedron-hint-upright_roll = 往上或往下滾之後，你的面或朝向不對。往上滾再滾回來，有回到原本的狀態嗎？
icosahedron-hint-sideways_roll = 往左或往右滾之後，你的面或朝向不對。三角形朝上和朝下時，左邊各是哪一條邊？
icosahedron-hint-roll_turns_wrongly = 滾動之後，你的二十面體朝向不對。往每個方向滾一步再滾回來，都能回到原本的狀態嗎？
icosahedron-hint-face_not_in_state = 你的答案和「把同一格上朝下的面不同的情況當成已經走過」的搜尋一樣。一個狀態包含哪些資訊？
icosahedron-hint-ends_turned_one_way = 你的二十面體不是三種朝向都能結束。你是在哪些朝向之中取最小值？
icosahedron-hint-count_overwritten = 對每個格子與面，你留下的是最後找到的步數，也就是三種朝向中最大的。題目要的是哪一個？
icosahedron-hint-box_too_small = 你只在範圍的邊緣答錯。最佳路線有可能經過查詢範圍以外的格子嗎？

## What a setter can draw from

icosahedron-knob-reach = |x| 與 |y| 的最大值
icosahedron-family-uniform = 任意的格子與面
icosahedron-family-near-origin = 靠近原點，而且指定的面需要繞路
icosahedron-family-ray = 在六條射線之一旁邊，而且指定的面需要繞路
icosahedron-family-boundary = 在範圍的邊緣與角落
icosahedron-family-short = 最多滾五次，容易手算
icosahedron-family-zeros = 詢問 0 0 0，它不代表輸入結束
icosahedron-trait-negative-x = x 是負數
icosahedron-trait-not-negative-x = x 不是負數
icosahedron-trait-negative-y = y 是負數
icosahedron-trait-not-negative-y = y 不是負數
icosahedron-trait-negative = 有座標是負數
icosahedron-trait-not-negative = 兩個座標都不是負數
icosahedron-trait-origin = 終點就是起點那一格
icosahedron-trait-not-origin = 終點不是起點那一格
icosahedron-trait-on-axis = x 或 y 是 0
icosahedron-trait-not-on-axis = x 與 y 都不是 0
icosahedron-trait-odd = x + y 是奇數
icosahedron-trait-not-odd = x + y 是偶數
icosahedron-trait-detour = 要讓指定的面朝下必須繞路
icosahedron-trait-not-detour = 不必繞路就能讓指定的面朝下
icosahedron-trait-steep = |y| 大於 |x|
icosahedron-trait-not-steep = |y| 不大於 |x|
icosahedron-trait-z = 面 z
icosahedron-trait-reach = |x| 與 |y| 中較大者
icosahedron-trait-x-distance = |x|
icosahedron-trait-y-distance = |y|
icosahedron-trait-x = x
icosahedron-trait-y = y
