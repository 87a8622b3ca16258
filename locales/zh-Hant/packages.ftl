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
package-several = 其中有多道題目（{ $folders }）；請指定其中一道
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
icpc-unknown-kind = 的 type 或 validation 是無法辨識的「{ $kind }」
icpc-validator-unused = problem.yaml 指定了預設的比對方式，因此沒有使用 output_validators
icpc-no-input = { $path } 沒有對應的 .in 檔，已略過
icpc-no-answer = { $path } 沒有答案；請加入 { $stem }.ans
icpc-same-name = { $other }.in 與 { $path } 都會成為測資「{ $name }」；請為其中一個改名
icpc-no-tests = { $folder } 裡沒有 .in 檔
icpc-has-grader = { $folder } 使用自訂的 grader，這裡不會執行它，因此無法正確計分
icpc-require-pass-ignored = { $folder }：已忽略 require_pass 中的 { $required }；兩者都必須是正式測資的資料夾，且不能位於某個群組之內
icpc-loose-tests = 有 { $tests } 份隱藏測資不屬於任何有配分的組別；它們平分 { $full } 分中剩下的 { $left } 分
pandoc-missing = 尚未安裝用來轉換 LaTeX 的 pandoc；請安裝後重新啟動 outjudge
pandoc-failed = pandoc 轉換失敗：{ $words }
editorial-is-pdf = 題解不能是 PDF
editorial-left-out = 已略過 { $path }：{ $cause }
link-missing = 連結「{ $target }」指向的檔案不存在或不能公開，因此改為純文字
figure-unreadable = { $path } 無法讀取或超過 { $most } MiB，因此略過這張圖
too-many-formulas = 一頁最多只能有 { $most } 個公式
title-too-long = 標題最多只能有 { $most } 個字元
origin-too-long = 題目出處（`origin`，或來源、作者與授權合計）最多只能有 { $most } 個字元
warnings-cut = 只顯示前 { $most } 則警告
manifest-is-txt = 有 { $name }.txt 卻沒有 { $name }；請去掉檔名結尾的 .txt（它可能被隱藏）
package-lacks = 題目包提到「{ $path }」，卻沒有這個檔案
package-link-left-out = { $path } 是指向題目包之外或不存在之處的連結，已略過
not-a-number = { $key } 必須是數字，而不是「{ $found }」
cannot-judge = 這道題{ $why }，因此無法只憑答案檔批改
is-interactive = 是互動題
is-multi-pass = 是多階段題
like-wrong-solution = 你的輸出與出題者的錯誤解法「{ $name }」相同。
samples-have-points = 題目包為範例配了分；這裡的範例答案是公開的，所以不計分
input-left-out = { $path } 沒有答案檔，因此略過這份測資及其分數
icpc-bad-embargo = problem.yaml：embargo_until 必須是 2030-05-31 這樣的日期，而不是「{ $found }」
icpc-include = include 中的檔案原本要與參賽者的程式一起編譯，這裡不會提供；請把參賽者需要的檔案放進 attachments
icpc-validator-missing = problem.yaml 要求自訂的輸出驗證程式，但 output_validators 中沒有
icpc-validator-undeclared = problem.yaml 沒有寫「validation: custom」，但題目包附有輸出驗證程式，因此採用它
icpc-validator-language = 輸出驗證程式（{ $files }）不是可以建置的語言；請在旁邊加上 build 與 run 指令稿
icpc-validators-several = 這些檔案都可能是輸出驗證程式：{ $files }；請只留一個，或加上 build 與 run 指令稿
icpc-too-deep = { $folder } 的深度超過 { $most } 層資料夾
icpc-case-files = 已略過 { $stem }.files：參賽者只會拿到測資的 .in 檔
icpc-case-args = { $stem } 設有要傳給參賽者程式的 args，但參賽者看不到；請寫在題目敘述中
icpc-sample-override = 未採用 { $path }：範例的顯示與下載都以 .in 與 .ans 檔為準
icpc-minimises = 題目包以分數最低者為佳；這裡每份測資的得分是 { $points } 分乘以已知最低分，再除以自己的分數
icpc-reject-score = { $folder }：已忽略 reject_score；答錯一律得 0 分
icpc-beyond-range = { $folder }：各測資的分數總和超出 range，因此視為一個 { $most } 分的群組，全對才得分
icpc-approximated = { $folder }：部分答對時，這裡的得分可能與題目包的規則不同；請用「tests list」檢查配分
icpc-unknown-aggregation = score_aggregation 必須是 pass-fail、sum 或 min，而不是「{ $found }」
domjudge-points = domjudge-problem.ini：已忽略 points = { $points }；各測資平分 100 分
domjudge-checker-elsewhere = domjudge-problem.ini 指定的檢查程式「{ $name }」在 DOMjudge 伺服器上，不在題目包內；請把它的原始碼放進 output_validators
terry-no-managers = 有 task.yaml 卻沒有 managers 資料夾，所以不是 Terry 題目；不支援 CMS 的題目
terry-manager-missing = managers 中沒有 { $role } 的原始碼（例如 { $role }.py）
terry-no-score = 缺少 max_score
polygon-no-tests = problem.xml 的測資集「tests」中，除了範例之外沒有測資
polygon-test-missing = 測資 { $test } 不在題目包內，也無法在這裡產生；請從 Polygon 下載完整（full）題目包
polygon-needs-full-package = 題目包缺少答案，而它的主要解法使用檔案輸出入，或是無法建置的語言；請從 Polygon 下載完整（full）題目包
plain-settings-ignored = { $path } 是其他評測系統的設定檔，不會讀取：各測資不分群組，平分 100 分
plain-same-name = { $other } 與 { $path } 都會成為測資「{ $name }」；請重新命名其中一個
plain-no-tests = 除了範例之外，沒有 1.in 配 1.out 這類成對的檔案
plain-no-answer = { $path } 沒有答案；請加入同名、以 .out 或 .ans 結尾的檔案
plain-unmatched = { $path } 的名稱像是測資的一半，卻找不到另一半，已略過
plain-checker-unknown = { $path } 沒有使用 testlib，無從得知如何呼叫；請加入 problem.toml，指明這個程式及其呼叫慣例
plain-testlib-missing = { $path } 需要 testlib.h；請把該檔案放在它旁邊
plain-which-statement = 這些檔案都可能是題目敘述，因此都不顯示：{ $files }；請把題目敘述命名為 statement.md 或 statement.pdf
slug-for-several = 一個代號只能給一道題，而這裡有 { $count } 道；請不要指定代號，或逐一匯入
mistakes-left-out = 這些錯誤解法無法在這裡建置，因此不會用於提示：{ $programs }
checker-fails-on = 檢查程式在 { $count } 份測資的答案檔上執行失敗，上傳到這些測資的答案可能無法批改。第一個：{ $first }
checker-refuses-answers = 檢查程式對題目包內 { $tests } 的答案檔不給分；除非這些檔案只是給檢查程式參考的資料，否則表示有問題
import-embargo = 作者要求在 { $until } 之前不得公開，因此除非你選擇公開，否則會隱藏
import-slug-taken = 代號 { $slug } 已屬於標題、出處或輸入不同的「{ $title }」。若要兩題都保留，請用其他代號單獨匯入這道題。若要取代它，請在表單中自行填入代號 { $slug }，或加上 --slug { $slug }
imported-several = 已匯入 { $total } 道題中的 { $imported } 道
despite-broken-links = 這些連結指向題目包之外或不存在之處，請改放實際的檔案：{ $paths }
plain-program-unused = 沒有使用 { $path }，答案會逐字比對。如果它是檢查程式，請改名為 checker 並使用 testlib，或改做成題目資料夾
import-passed-over = 這些資料夾裡找不到題目：{ $folders }。
page-too-intricate = 一頁最多只能有 { $elements } 個元素與公式，巢狀最多 { $depth } 層；請縮短內容，或改用 PDF
figure-needs-poppler = 略過 { $path }：PDF 圖片需要伺服器使用 Linux 並安裝 pdftocairo（poppler-utils 套件）；或改用 PNG 或 SVG
