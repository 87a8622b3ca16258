## Imported statements

statement-in = 題目敘述：
open-pdf = 開啟題目敘述（PDF）
latex-source = 這份題目敘述以 LaTeX 原始碼顯示。出題者可在題目包中加入 { $file } 後重新匯入，即可正常顯示。
group-points = 整組通過才得分

## Many answers at once. Batches store these ids.

download-all = 下載全部輸入檔（zip）
take-all = 領取所有未通過的輸入（zip）
take-all-timed = 領取所有未通過的輸入（zip）並開始倒數
all-at-once = 一次處理全部
by-file-name = 多份：依檔名對應
several-about = 若要一次上傳多份測資的答案，請傳送 zip 或多個檔案，並以測資或輸入檔的名稱命名。
your-files = 你的檔案
batch-counts = 共 { $files } 個檔案，已批改 { $graded } 個，其他 { $left } 個。
left-over = 未使用
file-unmatched = 檔名對不上任何測資。
file-ambiguous = 檔名可能是指下列任何一份：{ $known }。
file-twice = 有多個檔案對應到 { $test }，因此都沒有使用。
file-earlier = 檔名對應的是較早下載的輸入，因此沒有使用。
file-is-input = 這是輸入檔，已改用同名的另一個檔案。
file-input = 這是輸入檔。
file-source = 這是原始碼。
file-named-as-input = 檔名看起來是輸入檔，而且另有檔案對應到同一份測資。
no-file-matched = 沒有任何檔名對得上測資，因此沒有批改。檔案：{ $found }。測資：{ $known }。請以測資名稱為每個輸出檔命名（名稱.out），或選擇一份測資並只傳送一個輸出檔。
no-attempt = 請先領取這份測資的輸入。
bad-zip = 無法讀取這個 zip 檔（{ $cause }）。
