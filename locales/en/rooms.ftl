## The contest file and its form

contest-key = { $key }
contest-key-list = { $list }, { $next }
contest-file-not-text = line { $line } is not UTF-8 text; save the file as UTF-8
contest-bad-slug = "{ $typed }" cannot be a contest's slug: use up to { $most } ASCII letters, digits and . _ -, and start with a letter or digit
contest-title-too-long = it may have { $most } characters at most
contest-unknown-zone = "{ $typed }" is unknown; write it like "Asia/Taipei" or "UTC"
contest-problems-once = name each problem once
contest-freeze-too-long = it is longer than the contest
contest-unknown-choice = "{ $typed }" is none of { $known }
contest-slug-too-like = "{ $slug }" is too like the contest "{ $other }"; spell it alike to update that one
contest-problems-fixed = contestants have begun their own time, so the problems cannot change
contest-start-fixed = contestants have taken inputs, so it cannot start after { $first }
start-unreadable = "{ $typed }" is not a date and time like "2027-01-09 13:00", with the year first
start-needs-zone = "{ $typed }" has no offset, so the contest needs a timezone, such as "Asia/Taipei"
start-other-offset = "{ $typed }" has the offset { $offset }, but { $zone } is then at { $own }. Give the start alone, and the length as the duration
start-could-be-span = "{ $typed }" could be a span of time or have the offset { $offset }. Give the start alone, and the length as the duration, and name the timezone
start-skipped = "{ $typed }" is skipped in { $zone }, as the clocks go forward; choose another time
start-twice = "{ $typed }" occurs twice in { $zone }, as the clocks go back; add the offset, { $before } or { $after }, to say which
bad-duration = "{ $typed }" is not a length of up to a year; give its unit, as in "45m" for minutes, "1h 30m" or "2d"
contest-edit = Edit { $title }
contest-column = Contest
contest-title = Title
contest-start = Start
contest-timezone = Time zone
contest-ranking = Ranking
contest-ranking-points = By points
contest-ranking-icpc = ICPC: solved, then time
contest-inputs = Inputs
contest-inputs-personal = New for each attempt
contest-inputs-shared = The same for all
contest-feedback = Feedback
contest-feedback-verdict = Right or wrong
contest-feedback-cases = How many cases are right
contest-feedback-full = Everything
contest-feedback-none = None until the end
contest-timer = Timer for an attempt, if any
contest-freeze = Freeze before the end, if any
contest-source = Program source
contest-source-optional = Optional
contest-source-required = Required
contest-scoreboard-public = Public
contest-scoreboard-hidden = Staff only
contest-save = Save

## Warnings to the director

warning-public-solver = { $problem } is built in: anyone who has the outjudge binary can solve its inputs with `outjudge solve`.
warning-inputs-were-public = These inputs of { $problem } have been public, so contestants may have their answers already: { $tests }.
warning-inputs-are-shared = { $problem } has inputs that cannot be generated, so they are shared by all.
warning-reopened = This reopens the round: practice and full feedback have been open since { $closed }.
warning-already-over = It is already over; check its start.

## Lines that commands print and the audit log stores

contest-log-created = created the contest { $round }: from { $start } to { $end }
contest-log-updated = updated { $keys } of the contest { $round }: from { $start } to { $end }
contest-log-unchanged = updated nothing of the contest { $round }: from { $start } to { $end }
ruling-in-contest = { $round }: { $action }
ruling-with-warning = { $action }. { $warning }
ruling-enrolled = enrolled { $count } more
ruling-extended = extended by { $time } for { $whom }, to end at { $end }
ruling-shortened = shortened by { $time } for { $whom }, to end at { $end }
ruling-for-one = one contestant
ruling-for-all = all
ruling-struck = struck a contestant
ruling-restored = restored a contestant
ruling-announced = made an announcement
ruling-unfroze = unfroze the scoreboard
ruling-not-frozen = the scoreboard is not frozen, so nothing changed
ruling-struck-submission = struck the submission { $id }
ruling-restored-submission = restored the submission { $id }
ruling-admitted = admitted the late submission { $id }

## The room

room = The room
room-link = Run the room
room-edit = Edit the rules
room-grid-csv = Grid as CSV
room-results-csv = Results as CSV
room-frozen = The scoreboard is frozen.
room-flagged = Late uploads, and answers to someone else’s input
room-announcement = Announcement
room-announce = Announce
room-announced = The announcement is on the contest’s pages.
room-extra-time = Extra time
room-everyone = everyone
room-extend = Extend
room-extended = Gave { $time } more to { $whom }. The end is now { $end }.
room-shortened = Took { $time } back from { $whom }. The end is now { $end }.
room-nothing-to-take-back = only extra time can be taken back, and none was given; to end the round sooner, change its duration
room-too-much-taken-back = only extra time can be taken back, and { $given } was given; to end the round sooner, change its duration
room-logins = Logins
room-enroll = Enroll
room-enroll-all = Enroll all
room-enrolled = Enrolled { $count } more.
room-no-logins = Type at least one login, or choose “Enroll all”.
room-not-enrolled = "{ $login }" is not enrolled in this contest
room-strike = Strike
room-restore = Restore
room-strike-question = Strike { $login } from { $round }?
room-struck = { $login } is struck from the standings.
room-restored = { $login } is back in the standings.
room-unfreeze = Unfreeze
room-unfreeze-question = Unfreeze the scoreboard of { $round } before the round is over?
room-unfreeze-detail = Contestants who are still playing will see the true standings. This cannot be undone.
room-unfrozen = The freeze is lifted.
room-not-frozen = The scoreboard is not frozen, so nothing changed.
room-see-through = See through it
room-true-standings = These are the true standings, which contestants may not see yet.

## Ruling on one submission

room-admit = Admit and grade
room-admitted = The upload is admitted and graded. It counts at the time that it arrived.
room-not-late = This submission is not a late one.
room-attempt-graded = Its attempt already has a graded upload.
room-not-in-contest = Only a contest submission can be struck.
room-strike-submission = Strike this submission
room-restore-submission = Restore this submission
room-strike-submission-question = Strike the submission of { $login } to { $test }?
room-strike-submission-detail = It will count neither as right nor as wrong, until you restore it.
room-submission-struck = The submission is struck.
room-submission-restored = The submission counts again.
room-copied-from = This is the right answer to the personal input of { $login }.

## The class's grid, and lists of submissions

class-csv = Download as CSV
class-mistakes = Commonest mistakes lately
class-people = People
class-mistake = Mistake, and the hint that they were given
grid-struck = struck
grid-never = never logged in
grid-solved = solved
grid-empty = Nobody yet. An admin can import a roster.
grid-empty-contest = Nobody yet. An admin can enroll accounts here, or import a roster.
list-who = Who
list-no-account = no account
list-copied = someone else’s answer
list-any = any
list-diagnosis = Diagnosis
list-filter = Filter
contest-scoreboard-entrants = Entrants and their teachers
end-missed = Extend or close it
room-end-missed = The server was down when this round ended, so its answers are still closed. Extend it to give the lost time back, or close it to open them.
room-close = Close it
room-closed = The round is closed.
ruling-closed = closed it
room-close-too-early = It runs until { $end }, so there is nothing to close yet.
room-reopen-question = Give more time to “{ $title }”, which is over?
room-reopen-detail = Its answers may have been seen since { $closed }.
team-joiner-is-special = { $login } has extra time or is unofficial, which a team would not take over. Undo that, make the team, and then do it again.
