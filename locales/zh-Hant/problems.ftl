## A problem's parts

lacks-generator = { $problem } 沒有產生器，無法產生新的輸入。
lacks-solver = { $problem } 沒有標準程式，只能回答它自己的測資。
lacks-validator = { $problem } 沒有驗證程式，無法檢查輸入。
bad-knob = 「{ $word }」應該是參數名稱加整數，例如 size=9
test-has-no-knobs = { $kind } 是一份測資，只有資料類型才有參數；請看 `gen { $slug } --list`
unknown-kind = { $slug } 沒有「{ $kind }」這個類型；可以產生的有 { $known }
unknown-knob = { $family } 沒有「{ $name }」這個參數；它的參數是 [{ $known }]
knob-out-of-range = { $name }（{ $about }）必須介於 { $low } 到 { $high }，不能是 { $value }

## Importing and seeding. The audit log stores these ids.

answer-not-text = { $path } 不是 UTF-8 文字，無法正確比對
slug-is-built-in = { $slug } 是內建題目；請用別的代號匯入
imported = 已匯入 { $slug }：新增 { $count } 份測資，修訂 { $revised } 份，未變 { $unchanged } 份，停用 { $retired } 份
import-answers-too-large = 這些答案超過 { $limit } 的上傳上限，請用更大的 --max-upload 啟動伺服器：{ $names }
reseeded = 已用預設的種子重新產生：{ $problems }
reseeded-with-seed = 已用種子 { $seed } 重新產生：{ $problems }
rejudged = 已重新批改 { $problem }；改變的結果：{ $verdicts }；改變的名次：{ $ranks }

## A setter's own tests. The audit log stores these ids.

published = 已發布 { $test }：第 { $revision } 版，{ $count } 筆資料，{ $points } 分
published-weak = 這些已知的錯誤寫法能通過新的輸入：{ $mistakes }
test-points-set = { $test }：已設為 { $points } 分
group-points-set = { $test }：整組 { $group } 已設為 { $points } 分
test-retired = { $test }：已停用
test-restored = { $test }：已重新啟用
test-rolled-back = { $test }：已還原為第 { $number } 版，成為第 { $revision } 版
sample-has-no-points = 範例的答案是公開的，所以不計分
sample-is-fixed = 範例會顯示在題目裡，不能更動；請換一個名稱
unknown-revision = { $name } 沒有第 { $number } 版；最新的是第 { $latest } 版
library-search = 標題或場次
library-source = 題集
library-show = 顯示
library-all = 全部
library-unsolved = 未解決
library-find = 搜尋
library-matches = 在 { $total } 道題中找到 { $count } 道。
library-clear = 顯示全部
library-page = 第 { $page } 頁，共 { $pages } 頁
library-progress = 已解決 { $solved }／{ $total } 題
update-of = { $problem }：{ $line }
update-added = 新增的測資：{ $names }
update-changed = 資料或程式改變的測資：{ $names }
update-points = 分數改變的測資：{ $names }
update-retired = 題目包裡沒有，因此停用：{ $names }
update-restored = 題目包裡又有了，因此重新啟用：{ $names }
update-keeps-test = 在本站發布或恢復的測資，予以保留：{ $names }
update-keeps-points = 題目包的分數不同，但保留在本站設定的分數：{ $names }
update-keeps-retired = 已在本站停用，維持停用：{ $names }
import-keeps-statement = 題目包沒有題目敘述，因此保留原有的標題、敘述與題解
import-published-fails = 測資 { $name } 是在本站發布的，新的程式無法處理它。請停用它或修正程式
