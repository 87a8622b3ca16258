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
icosahedron-hint-net_mirrored = 你的二十面體和題目的互為鏡像。往右滾一步之後，哪一面朝下？
icosahedron-hint-net_lower_half_shifted = 第 0 到 9 面的位置都對，但編號較大的面錯開了一格。請檢查第 5、10、15 面各與哪些面相鄰。
icosahedron-hint-turn_not_in_state = 猜測：只要格子和朝下的面相同，你的搜尋可能就當成已經走過。這兩種情況接下來滾到的面一定相同嗎？
icosahedron-hint-negative_remainder = 座標為負時，你有些三角形的方向反了。在你的程式語言中，−1 除以 2 的餘數是多少？
icosahedron-hint-stops_at_zeros = 你的輸出在輸入出現「0 0 0」的地方就結束了。本題的輸入是以什麼結束的？
icosahedron-hint-stops_at_100_rolls = 大約 100 步以內你都答對，超過就不對了。座標有上限，但步數的上限也一樣嗎？
icosahedron-hint-arithmetic_32_bit = 數字超過約 21 億（2³¹）之後，你的答案就錯了。你用的整數型別最大能存多少？
icosahedron-hint-arithmetic_floating_point = 你最大的那些答案只有最後幾位不對。計算過程中有沒有哪裡用到浮點數？

## What a setter can draw from

icosahedron-knob-reach = |x| 與 |y| 的最大值
icosahedron-family-uniform = 任意的格子與面
icosahedron-family-near-origin = 靠近原點，而且指定的面需要繞路
icosahedron-family-ray = 在六條射線之一旁邊，而且指定的面需要繞路
icosahedron-family-boundary = 在範圍的邊緣與角落
icosahedron-family-short = 最多滾五次，容易手算
icosahedron-family-zeros = 詢問 0 0 0，它不代表輸入結束
