## The contest file and its form

contest-key = { $key ->
    [slug] 代號
    [title] 名稱
    [start] 開始時間
    [timezone] 時區
    [duration] 時間長度
    [problems] 題目
    [ranking] 排名方式
    [inputs] 輸入方式
    [feedback] 回饋
    [source] 原始碼
    [timer] 作答限時
    [freeze] 凍結時間
    [scoreboard] 計分板
    [attempts] 作答次數
    [cooldown] 冷卻時間
    [one_verdict] 合併批改
    [end] 結束時間
    [kind] 種類
    [groups] 群組
    [description] 說明
    [late] 遲交期間
    [late_credit] 遲交分數比例
    [window] 作答時段
    [awards] 獎項
    [public_names] 公開顯示
    [private] 誰知道這場比賽
    [one_device] 裝置
    [networks] 網路
   *[other] { $key }
}
contest-key-list = { $list }、{ $next }
contest-file-not-text = 第 { $line } 行不是 UTF-8 文字，請將檔案存成 UTF-8
contest-bad-slug = 「{ $typed }」不能當作比賽代號：請用最多 { $most } 個英文字母、數字和 . _ -，並以字母或數字開頭。
contest-title-too-long = 最多 { $most } 個字。
contest-unknown-zone = 沒有「{ $typed }」這個時區，請寫成「Asia/Taipei」或「UTC」的形式。
contest-problems-once = 請列出題目，每題只寫一次。
contest-freeze-too-long = 比整場比賽還長。
contest-unknown-choice = 「{ $typed }」不是可用的選項：{ $known }。
contest-slug-too-like = 「{ $slug }」和現有的比賽「{ $other }」太像；若要修改那一場，請寫成完全相同。
contest-problems-fixed = 已經有參賽者開始計時，所以不能更改題目
contest-start-fixed = 已經有人領取輸入，開始時間不能晚於 { $first }
start-unreadable = 看不懂「{ $typed }」。請寫成「2027-01-09 13:00」的形式，西元年在最前面。
start-needs-zone = 「{ $typed }」沒有時差，所以請填寫時區，例如「Asia/Taipei」。
start-other-offset = 「{ $typed }」的時差是 { $offset }，但 { $zone } 當時是 { $own }。請只填開始時間，長度填在「時間長度」。
start-could-be-span = 「{ $typed }」可能是一段時間，也可能帶有時差 { $offset }。請只填開始時間，長度填在「時間長度」，並填寫時區。
start-skipped = { $zone } 因時鐘撥快而沒有「{ $typed }」這個時刻，請選別的時間。
start-twice = { $zone } 因時鐘撥回，「{ $typed }」會出現兩次。請加上時差 { $before } 或 { $after } 來指明。
bad-duration = 「{ $typed }」不是一年以內的時間長度。請加上單位，例如「45m」（45 分鐘）、「1h 30m」或「2d」（2 天）。
contest-edit = 修改「{ $title }」
contest-column = 比賽
contest-title = 名稱
contest-start = 開始時間
contest-timezone = 時區
contest-ranking = 排名方式
contest-ranking-points = 依分數
contest-ranking-icpc = ICPC：先比解題數，再比時間
contest-inputs = 輸入方式
contest-inputs-personal = 每次作答都不同
contest-inputs-shared = 所有人都相同
contest-feedback = 回饋
contest-feedback-verdict = 只說對或錯
contest-feedback-cases = 答對幾筆
contest-feedback-full = 完整說明
contest-feedback-none = 結束前不公布
contest-timer = 每次作答限時（選填）
contest-freeze = 結束前多久凍結（選填）
contest-source = 原始碼
contest-source-optional = 選填
contest-source-required = 必須附上
contest-scoreboard-public = 公開
contest-scoreboard-hidden = 僅限工作人員
contest-save = 儲存

## Warnings to the director

warning-public-solver = { $problem } 是內建題目：任何有 outjudge 執行檔的人都能用 `outjudge solve` 解出它的輸入。
warning-inputs-were-public = { $problem } 的這些輸入曾經公開，參賽者可能已經有答案：{ $tests }。
warning-inputs-are-shared = { $problem } 有些輸入無法自動產生，所以所有人拿到的都相同。
warning-reopened = 比賽因此重新開放，但練習功能和完整說明從 { $closed } 起就已開放。
warning-already-over = 這場比賽已經結束，請檢查開始時間。

## Lines that commands print and the audit log stores

contest-log-created = 建立比賽 { $round }：{ $start } 至 { $end }
contest-log-updated = 更改比賽 { $round } 的{ $keys }：{ $start } 至 { $end }
contest-log-unchanged = 儲存比賽 { $round }，沒有更動：{ $start } 至 { $end }
ruling-in-contest = { $round }：{ $action }
ruling-with-warning = { $action }。{ $warning }
ruling-enrolled = 加入 { $count } 位參賽者
ruling-extended = 為{ $whom }延長 { $time }，結束時間為 { $end }
ruling-shortened = 收回{ $whom }的延長時間 { $time }，結束時間為 { $end }
ruling-for-one = 一位參賽者
ruling-for-all = 所有人
ruling-struck = 取消一位參賽者的資格
ruling-restored = 恢復一位參賽者的資格
ruling-announced = 發布公告
ruling-unfroze = 解除計分板的凍結
ruling-not-frozen = 計分板沒有凍結，所以沒有任何更動
ruling-struck-submission = 作廢提交 { $id }
ruling-restored-submission = 恢復提交 { $id }
ruling-admitted = 受理逾時的提交 { $id }

## The room

room = 現場
room-link = 管理現場
room-edit = 修改規則
room-grid-csv = 下載作答總表（CSV）
room-results-csv = 下載成績（CSV）
room-frozen = 計分板已凍結。
room-flagged = 逾時的上傳，以及別人輸入的答案
room-announcement = 公告
room-announce = 發布
room-announced = 公告已顯示在比賽頁面上。
room-extra-time = 延長時間
room-everyone = 所有人
room-extend = 延長
room-extended = 已延長 { $time }（{ $whom }），結束時間改為 { $end }。
room-shortened = 已收回 { $time }（{ $whom }），結束時間改為 { $end }。
room-nothing-to-take-back = 只能收回延長過的時間，而目前沒有延長。若要提早結束，請修改比賽的時間長度。
room-too-much-taken-back = 只能收回延長過的時間，而目前只延長了 { $given }。若要提早結束，請修改比賽的時間長度。
room-logins = 帳號（可填多個）
room-enroll = 加入比賽
room-enroll-all = 全部加入
room-enrolled = 新加入了 { $count } 位參賽者。
room-no-logins = 請至少填一個帳號，或按「全部加入」。
room-not-enrolled = 「{ $login }」不在這場比賽的名單中。
room-strike = 取消資格
room-restore = 恢復資格
room-strike-question = 要取消 { $login } 在 { $round } 的資格嗎？
room-struck = 已取消 { $login } 的資格。
room-restored = 已恢復 { $login } 的資格。
room-unfreeze = 解除凍結
room-unfreeze-question = 比賽還沒結束，要解除 { $round } 計分板的凍結嗎？
room-unfreeze-detail = 還在作答的參賽者會看到真實的名次，而且無法復原。
room-unfrozen = 已解除凍結。
room-not-frozen = 計分板沒有凍結，所以沒有任何更動。
room-see-through = 查看真實名次
room-true-standings = 這是真實的名次，參賽者可能還看不到。

## Ruling on one submission

room-admit = 受理並批改
room-admitted = 已受理並批改這份上傳，以送達的時間計算。
room-not-late = 這筆提交不是逾時的提交。
room-attempt-graded = 這次作答已經有一份批改過的上傳。
room-not-in-contest = 只有比賽中的提交可以作廢。
room-strike-submission = 作廢這筆提交
room-restore-submission = 恢復這筆提交
room-strike-submission-question = 要作廢 { $login } 對 { $test } 的提交嗎？
room-strike-submission-detail = 在恢復之前，它不算答對也不算答錯。
room-submission-struck = 這筆提交已作廢。
room-submission-restored = 這筆提交已恢復計算。
room-copied-from = 這是 { $login } 個人輸入的正確答案。

## The class's grid, and lists of submissions

class-csv = 下載 CSV
class-mistakes = 最近最常見的錯誤
class-people = 人數
class-mistake = 錯誤，以及學生得到的提示
grid-struck = 已取消資格
grid-never = 從未登入
grid-solved = 已解出
grid-empty = 還沒有人。管理員可以匯入名冊。
grid-empty-contest = 還沒有人。管理員可以在這裡加入帳號，或匯入名冊。
list-who = 提交者
list-no-account = 未登入
list-copied = 別人的答案
list-any = 不限
list-diagnosis = 錯誤類型
list-filter = 篩選
contest-scoreboard-entrants = 參賽者和他們的老師
end-missed = 請延長或結束
room-end-missed = 結束時伺服器沒有在執行，所以答案仍未公開。你可以延長來補回損失的時間，或按「結束」公開答案。
room-close = 結束
room-closed = 已經結束。
ruling-closed = 已結束
room-close-too-early = 它會進行到 { $end }，現在還不能結束。
room-reopen-question = 「{ $title }」已經結束，還要延長嗎？
room-reopen-detail = 從 { $closed } 起，答案可能已被看過。
team-joiner-is-special = { $login } 有延長時間或屬於非正式參賽，加入隊伍後不會沿用。請先取消，組好隊伍後再設定一次。
