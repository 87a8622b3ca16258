## In the contest file and the staff form

contest-attempts = 每份測資的作答次數（選填）
contest-cooldown = 答錯後的冷卻時間（選填）
contest-one-verdict = 合併批改
contest-one-verdict-false = 每份測資各自批改
contest-one-verdict-true = 整題只給一個結果
contest-bad-attempts = 「{ $typed }」不是 1 到 { $most } 的整數；不限次數請留空。
contest-one-verdict-objective = { $problem } 依答案的好壞計分，不能整題合併批改；請改為限制作答次數
warning-guessable = { $problem } 用猜的就能得分：測資的答案只有 { $answers } 種，不寫程式，試 { $guesses } 次就能拿到分數。{ $remedy }
remedy-one-verdict = 請改為整題合併批改，或把每個測資的作答次數限制為 1 次。
remedy-attempts = 請把作答次數限制得比這更少，或增加測資。

## Tries and cooldowns

tries-left = 還可以作答 { $count } 次
tries-none-left = 作答次數已用完。
tries-spent = 這份測資的作答次數已經用完。
try-again-in = 距離可以再次作答
cooling-down = 這場比賽的兩次作答之間有冷卻時間。{ $seconds } 秒後（{ $until }）可以再次作答這份測資。

## One verdict

sending-about = 請把這些輸入的答案一起上傳（zip 或多個檔案），它們只會得到一個結果。
sending-worth = 全對才得 { $points } 分
sending-batch = 計分測資共用一個結果。每一列顯示的是整份上傳的結果，不是該檔案本身的結果。
sending-right = 一起上傳的答案全部正確。
sending-wrong = 一起上傳的答案中至少有一份錯誤。
sending-incomplete = 這些測資只給一個結果，請把它們的答案一起上傳（zip 或多個檔案）。這次沒有批改，也不計次。缺少答案的測資：{ $tests }。
sending-set-aside = { $refusal }檔案「{ $file }」未使用：{ $cause }
sending-unusable = { $test } 的檔案不是答案，因此這次沒有批改，也不計次。{ $cause }
sending-overtaken = 批改期間你的輸入已更換，這次不計次。請重新下載輸入並上傳答案。

## The rules on the contest's page

rule-example = 例：
rule-title-attempt = 作答
rule-title-inputs = 輸入
rule-title-one-verdict = 合併批改
rule-title-tries = 作答次數
rule-title-cooldown = 冷卻時間
rule-title-timer = 作答限時
rule-title-feedback = 回饋
rule-title-ranking = 排名
rule-title-penalty = 罰時
rule-title-freeze = 凍結
rule-title-source = 原始碼
rule-one-verdict = 一題的計分測資須一起領取、一起上傳，只會得到一個結果。全對才得分，不同次上傳答對的部分不會累計。
example-one-verdict = 「{ $problem }」有 { $tests } 份計分測資。答對 { $right } 份得 0 分；同一次上傳 { $tests } 份全對，得 { $points } 分。
example-one-verdict-any = 只錯一份測資也是 0 分；同一次上傳全部答對，才得到整題的分數。
rule-tries = 每份測資最多批改 { $count } 次。逾時、不是答案或未能批改的檔案不計次。
rule-tries-sending = 每題最多批改 { $count } 次。逾時、不完整或未能批改的上傳不計次。
example-tries = 先傳了一個空檔案，再傳一個錯誤答案。只有後者計次，{ $most } 次中還剩 { $left } 次。
rule-scope-test = 份測資
rule-scope-problem = 題
rule-cooldown = 批改後若未通過，須等 { $wait }才能再次作答同一{ $scope }，期間可以作答其他部分。
rule-cooldown-always = 每次批改後不論對錯，都須等 { $wait }才能再次作答同一{ $scope }，期間可以作答其他部分。
example-cooldown = 開賽後 { $sent }送出錯誤答案，開賽後 { $again }起可以再試。
example-cooldown-past-end = 開賽後 { $sent }送出錯誤答案，冷卻結束前比賽就已結束。
example-timer = 開賽後 { $taken }領取輸入，須在開賽後 { $due }之前上傳完畢。
rule-feedback-verdict = 上傳後立即看到結果，比賽結束後才看得到原因。
example-feedback-verdict = 錯了一筆時只會看到「答案錯誤」；最快要等 { $length }的比賽結束，才知道是哪一筆。
rule-feedback-cases = 上傳後立即看到結果，以及答對幾筆。
example-feedback-cases = 十筆錯一筆時會看到「10 筆中答對 9 筆」；最快要等 { $length }的比賽結束，才知道是哪一筆。
rule-feedback-full = 上傳後立即看到結果和原因。
example-feedback-full = 錯了一筆時，會看到是哪一筆，以及正確的輸出。
rule-feedback-sending = 上傳後立即看到整題的結果，但不會得知哪些測資答對。
example-feedback-sending = 只錯一份測資和全部答錯，看到的都是「答案錯誤」。
example-no-feedback = 開賽後 { $sent }上傳的答案，在剩下的 { $wait }內都只顯示「已收到」。
example-points = 你和對手最後都得 { $points } 分。你在開賽後 { $early }達到，對手在開賽後 { $late }達到，所以你的名次在前。
example-equal-points = 你和對手最後同分。你在開賽後 { $early }達到，對手在開賽後 { $late }達到，所以你的名次在前。
example-icpc = 你和對手都一次解出一題。你在開賽後 { $early }解出，對手在開賽後 { $late }解出，所以你的名次在前。
rule-penalty = 每答錯一次，該題的時間加 { $each } 分鐘；最後沒解出的題目不計。
example-penalty = 答錯 { $count } 次後，在第 { $minute } 分鐘解出，該題的時間是 { $minute } + { $count } × { $each } = { $total } 分鐘。
rule-no-penalty = 答錯不扣分，也不加時間。
example-no-penalty = 不論之前答錯幾次，第 { $minute } 分鐘得到的分數都完整計入，時間也就是那一分鐘。
example-freeze = 開賽後 { $begins }起的上傳照常計分，但在管理員解除凍結前，計分板上只顯示「?」。
example-freeze-whole = 所有上傳照常計分，但在管理員解除凍結前，計分板上只顯示「?」。
contest-one-verdict-required = { $problem } 有一份沒有配分、卻是其他組先決條件的測資；請為它配分，或不要採用全對才得分。
warning-objective-under-icpc = { $problem } 依答案的優劣計分，但在 ICPC 排名下任何合法答案都算解出；請改用分數排名。
rule-title-cases = 部分給分
rule-cases = 有些測資依答對的筆數給分，每份測資以你最好的一次上傳計分。
example-cases = 六筆中答對五筆，60 分可得 50 分。
rule-title-objective = 最佳化測資
rule-objective = 這類測資與其他規則不同：每個人的輸入相同，沒有倒數，也可以一直上傳，以你最好的答案計分。若分數是與全場最佳比較，別人找到更好的答案時，你的分數會下降。
example-objective = 若越短越好，你的 30 對上最佳的 20，60 分可得 40 分；有人找到 15 之後，就剩 30 分。
warning-cases-guessable = { $problem } 按筆給分，而 { $test } 有 { $percent }% 的答案相同，重複這個答案就能不寫程式拿到這部分分數。請改為整題合併批改，或請出題者把這個測資改成全對才給分。
warning-objective-is-untimed = { $problem } 中有目標值的測資不受作答時限限制：比賽結束前都可以繼續改進。
rule-title-shared = 大家共用的輸入
rule-feedback-shared = 提交後立即看到結果。下一次作答用的是同一份輸入，所以在還能得分的期間，不會告訴你哪幾組錯了。
example-feedback-shared = 錯一筆就只會看到「答案錯誤」。可以用範例試試程式，看看錯在哪裡。
rule-title-runs = 多份輸入
rule-runs = 有些測資會用好幾份輸入測試你的程式。它們一起領取、一起送出，算作答一次，而且必須全部答對。
runs-are-generated = { $test } 的每份輸入都來自產生器。請修改題目資料夾，或幫新測資取另一個名稱。
