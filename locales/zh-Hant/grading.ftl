## Verdicts. Reports store these ids and their arguments: reword freely, but never remove or rename.

verdict-accepted = 答案正確
verdict-wrong = 答案錯誤
verdict-rejected = 無法批改
all-right = 輸出完全正確（共 { $count } 筆）。
note-layout = 提醒：從第 { $line } 行起，空白、空行或大小寫與題目要求不同，較嚴格的評測系統可能不接受。
note-encoding = 提醒：檔案含有位元組順序記號（BOM）、全形或不斷行空格、非 ASCII 的負號，或使用 UTF-16 編碼，較嚴格的評測系統可能不接受。
note-line-ends = 提醒：並非每一行都以 LF 換行結尾，較嚴格的評測系統可能不接受。
case-value = 第 { $case } 筆：應為 { $expected }，你的輸出是 { $found }。
case-text = 第 { $case } 筆：應為「{ $expected }」，你的輸出是「{ $found }」。
case-missing = 缺少第 { $case } 筆的答案。
all-cases-right = 每一筆的答案都正確，但輸出中有多餘的內容或順序不對。
line-differs = 第 { $line } 行：應為「{ $expected }」，你的輸出是「{ $found }」。
line-extra = 第 { $line } 行在最後一個答案之後有多餘的文字：「{ $found }」。
line-ends-early = 輸出在第 { $line } 行就結束了，後面應該還有「{ $expected }」。
line-spacing = 第 { $line } 行的空白不同，而本題會比對空白。應為「{ $expected }」，你的輸出是「{ $found }」。

## Slips of form

slip-stops-early = 輸出提早結束：共 { $total } 筆，只寫到第 { $case } 筆。程式是不是當掉了，或是還沒執行完？
slip-another-test = 檔案裡有 { $found } 筆答案，但這份測資有 { $total } 筆。這是不是另一份測資的輸出？
slip-no-labels = 答案都正確，但每個答案前面都要有一行「Case #k」。
slip-wrong-label = 答案都正確，但「{ $found }」這一行應該寫成「Case #{ $case }」。
slip-unknown-label = 輸出中沒有題目要求的「Case #k」。開頭應該是「Case #1」，卻是「{ $found }」。
slip-run-together = 答案都正確，但沒有用換行隔開。請每個答案各佔一行，中間不要加其他符號。
slip-extra-text = 正確答案都在，但夾雜了多餘的文字，例如第 { $line } 行的「{ $found }」。請移除除錯訊息和輸入提示。
slip-shifted-up = 從第 { $case } 筆起輸出錯開了一筆：每個答案其實是下一筆的，中間漏掉了一筆。
slip-shifted-down = 從第 { $case } 筆起輸出錯開了一筆：每個答案其實是前一筆的。
slip-too-high = 你的數字都剛好多了 { $by }。請檢查計數是從哪裡開始的。
slip-too-low = 你的數字都剛好少了 { $by }。請檢查計數是從哪裡開始的。
slip-spelling = 數值正確，但寫法不對：請輸出整數 { $expected }，而不是 { $found }。

## What is not an answer

reject-empty = 檔案是空的。請確認程式的輸出有寫進檔案，再選擇該檔案或貼上輸出。
choose-a-file = 請選擇含有程式輸出的檔案。這次沒有送出任何內容，因此沒有留下紀錄。
reject-input = 這是輸入檔，不是答案。請用它執行你的程式，再上傳程式的輸出。
reject-source = 這看起來是原始碼。本系統不會執行程式：請自行用輸入檔執行，再上傳程式的輸出。
reject-rich-text = 這是 RTF 格式的文件。請另存為純文字；在「文字編輯」中選擇「格式 → 製作純文字格式」。
reject-document = 這看起來是文書檔（{ $kind }）。請以純文字上傳程式的輸出，或直接貼上。
reject-web-page = 這看起來是儲存下來的網頁。請以純文字上傳程式的輸出，或直接貼上。
reject-program = 這看起來是編譯好的執行檔。請用輸入檔執行它，再上傳它的輸出。
reject-archive = 這看起來是壓縮檔（{ $kind }）。請解壓縮後上傳裡面的輸出檔。若有多份測資，請在題目頁面傳送 zip，並以測資名稱為每個檔案命名：名稱.out。
reject-image = 這看起來是圖片（{ $kind }）。請以純文字上傳程式的輸出，或直接貼上。
reject-binary = 這不是系統能讀取的文字。請將程式的輸出存成 UTF-8 純文字，或直接貼上。
reject-stale = 這是 { $old } 的正確答案，但測資已經更新。請下載新的輸入檔 { $new }，重新執行程式。
reject-other-test = 這是「{ $other }」的正確答案，但你送到了「{ $test }」。請選擇你實際執行的那道題目與測資。

## Explanations

cases-right = { $total } 筆中答對 { $right } 筆
hint = 可能的原因
lesson-first = 第 { $case } 筆：第一筆答錯的資料
lesson-smallest = 第 { $case } 筆：答錯的資料中最小的
expected = 正確答案
found = 你的輸出
nothing = （沒有輸出）
case-as-input = 只含這一筆的輸入
legend-right = 正確
legend-wrong = 錯誤
legend-mixed = 部分錯誤；每格代表 { $count } 筆
moves = 逐步動作
step = 沿路線逐步查看
step-back = 上一步
step-on = 下一步
at-line = 第 { $line } 行：
no-cases = 輸入中沒有任何資料。

## In a contest

verdict-late = 逾時送達
verdict-withheld = 已收到
late = 這份上傳在 { $received } 送達，但期限是 { $end }。檔案已保留，須經管理員或老師認可才會計分。
feedback-cases = { $total } 筆中答對 { $right } 筆。
feedback-right = 你的輸出正確。
reject-old-attempt = 這是你先前那份輸入 { $old } 的答案。這次作答的輸入不同：請下載 { $new } 並用它執行程式。
feedback-none = 答案已保存，所有人的作答時間都結束後即可看到結果。
feedback-wrong = 你的輸出不正確。所有人的作答時間都結束後可以看到原因。

## What a checker program says. Reports store these ids.

checker = 檢查程式
checker-says = 檢查程式說：{ $words }
checker-objects = 檢查程式不接受這份輸出。
case-checker-says = 第 { $case } 筆：{ $words }
case-checker-objects = 第 { $case } 筆不正確。
verdict-unjudged = 尚未批改
unjudged = 這道題的檢查程式出錯了。這不是你的問題，也不會扣分：你的檔案和上傳時間都已保存，工作人員可以重新批改。你也可以再送一次。
for-jury = 檢查程式的訊息（僅工作人員可見）
your-answer-drawn = 你的答案畫成的圖
answer-kept-until = 你的輸出不完全正確。這份輸入還能得分，所以哪裡不對要等到 { $until } 才會顯示。範例則會顯示完整的原因。
answer-kept-while-hidden = 你的輸出不完全正確。這份輸入可能再次使用，所以題目隱藏期間不會顯示哪裡不對。
verdict-waiting = 檢查中
waiting-for-checker = 你的答案已連同時間一起保存，正在等待這題的檢查程式。不必再送一次。
another-counts = 這次上傳不計分：同一份輸入以另一次上傳為準，或它已超過規則允許的作答次數。
## Beginners' slips

reject-undecodable = 第 { $line } 行不是 UTF-8 文字。Windows 上的程式預設以系統編碼（例如 Big5 或 GBK）輸出。請改用「python -X utf8 solve.py」執行，或從視窗複製輸出後貼到這裡。
reject-crash = 你的程式因「{ $cause }」而當掉，所以沒有批改。請修正後再執行一次。
reject-crash-at = 你的程式在第 { $line } 行因「{ $cause }」而當掉，所以沒有批改。請修正後再執行一次。
slip-prompt = 第 { $line } 行以「{ $found }」開頭，看起來是輸入提示。請只輸出答案：在 Python 中，input() 的括號裡不要寫字。
slip-letter-case = 大小寫不同：「{ $found }」應為「{ $expected }」。
slip-needs-full-width = 半形的「{ $found }」應為全形的「{ $expected }」。請從題目複製。
slip-needs-half-width = 全形的「{ $found }」應為半形的「{ $expected }」。請用英文輸入法輸入。
submit-ignores-input = 你的程式沒有讀取標準輸入，輸出的是另一份輸入的答案。如果它開啟了 input.txt 之類的檔案，請改成讀取標準輸入。
submit-same-as-sample = 你的程式的輸出和範例的一樣。它是不是沒有讀取標準輸入，而是讀了 input.txt 之類的檔案？
answer-valid = 你的答案有效。
objective-beside-best = 它的目標值是 { $objective }，目前最佳是 { $best }。
objective-improves = 比你先前的 { $before } 更好。
objective-does-not-improve = 沒有進步，所以仍以你的 { $own } 計分。
reference-plan = 系統自己的答案（不一定最好）
trait-setters = { $tag }
try-anew = 再試一次
batch-unanswered = 沒有收到檔案的測資：{ $tests }。
batch-first-wrong = 第一個答錯的：{ $test }
line-lacks-end = 第 { $line } 行：「{ $next }」前面少了一個換行。本題的排版也要正確。
line-has-extra-end = 第 { $line } 行：「{ $next }」前面多了一個換行。本題的排版也要正確。
line-spaces = 第 { $line } 行：「{ $next }」前面應有 { $count } 個空格，而不是 { $found } 個。本題的排版也要正確。
