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

## The files of a problem folder or package

package-path-leaves = 「{ $path }」指向題目包之外，或不存在
package-several = 裡面有多個題目包（{ $folders }）；請一次匯入一個
package-file-twice = 「{ $path }」在 zip 檔中出現了兩次
package-size-is-false = 「{ $path }」比它標示的還大
package-text-too-large = { $path } 超過 { $most } MiB
package-not-text = { $path }：第 { $line } 行不是 UTF-8 文字；請以 UTF-8 存檔
package-too-many-files = 題目包最多只能有 { $most } 個檔案
package-too-large = { $what }太大：解壓縮後，每個檔案最多 { $file } MiB，整個題目包最多 { $total } GiB
package-itself = 題目包

## ICPC packages

icpc-key-misplaced = { $path }：「{ $key }」會影響批改方式，但它拼錯了，或放錯了檔案
icpc-key-unknown = { $path }：無法辨識「{ $key }」這個設定，已略過
icpc-unknown-format = problem.yaml：無法辨識「{ $format }」格式；可以讀取的有 { $known }
icpc-cannot-judge = 這一題{ $why }。匯入 ICPC 題目包時只會比對檔案，不會執行其中的程式，因此無法正確批改。題目資料夾則可以有檢查程式，ICPC 格式的也可以
icpc-is-interactive = 是互動題
icpc-is-multi-pass = 需要多次執行（multi-pass）
icpc-has-validator = 有自訂的輸出檢查程式
icpc-unknown-kind = 的 type 或 validation 是無法辨識的「{ $kind }」
icpc-validator-unused = problem.yaml 指定了預設的比對方式，因此沒有使用 output_validators
icpc-no-input = { $path } 沒有對應的 .in 檔，已略過
icpc-no-answer = { $path } 沒有答案；請加入 { $stem }.ans
icpc-same-name = { $other }.in 與 { $path } 都會成為測資「{ $name }」；請為其中一個改名
icpc-no-tests = { $folder } 裡沒有 .in 檔
icpc-has-grader = { $folder } 有自訂的計分程式。匯入 ICPC 題目包時不會執行其中的程式，因此無法正確計分
icpc-aggregation-ignored = { $folder }：已略過 score_aggregation，因為這個資料夾不是有配分的群組
icpc-require-pass-ignored = { $folder }：已略過 require_pass 中的 { $required }；兩者都必須是有配分的 secret 群組
icpc-loose-tests = 有 { $tests } 份隱藏測資不屬於任何有配分的組別；它們平分 { $full } 分中剩下的 { $left } 分
pandoc-missing = 尚未安裝用來轉換 LaTeX 的 pandoc；請安裝後重新啟動 outjudge
pandoc-failed = pandoc 轉換失敗：{ $words }
editorial-is-pdf = 題解不能是 PDF
editorial-left-out = 已略過 { $path }：{ $cause }
link-missing = 連結「{ $target }」指向的檔案不存在或不能公開，因此改為純文字
figure-unreadable = { $path } 無法讀取或超過 { $most } MiB，因此略過這張圖
too-many-formulas = 一頁最多只能有 { $most } 個公式
title-too-long = 標題最多只能有 { $most } 個字元
warnings-cut = 只顯示前 { $most } 則警告
