## The round

contests = Contests
phase-waiting = Not started
phase-running = Running
phase-over = Ended
starts-in = Starts in
time-left = Time left
start = Start
end = End
waiting = The contest has not started. Keep this page open, and the problems will appear.
log-in-to-take-part = Log in to take part
not-enrolled = You are not enrolled in this contest. Ask the admin.
not-started = The contest has not started. It starts at { $start }.
contest-over = The contest has ended, so no more inputs can be taken.
unknown-contest = There is no contest “{ $name }”. The contests are: { $known }.
no-contests = There is no contest “{ $name }”.
practice-closed = This problem is in a contest, so practice is closed until { $until }.
rules = Rules
rule-attempts = An attempt starts when you take an input, and ends with one graded upload. A file that is not an answer costs nothing, and the sample is a free trial.
rule-personal = Each attempt may have a new input, so download it again each time.
rule-timer = After taking an input you have { $timer } to upload. An attempt that runs out counts as a wrong one.
rule-points = The most points win. Between equals, whoever got there first is ahead.
rule-icpc = The most problems solved win, then the least time. A problem is solved when all its scored tests are; its time is the minutes until then, plus 20 for each wrong attempt before.
rule-no-feedback = Verdicts stay hidden until the end. You may try a test again; it counts if any attempt is right.
rule-source = Upload your program’s source with each answer.
rule-freeze = The scoreboard freezes { $freeze } before the end.

## Attempts

wrong-count = { $count } wrong
free-trial = Free trial
take = Take an input
take-timed = Take an input and start the { $timer } timer
attempt = Attempt { $number }
upload-within = Upload your output within
attempt-graded = This attempt has its graded upload. To try again, take a new input.
attempt-ran-out = The time for this attempt is up. An upload now is kept, but marked late.
unknown-attempt = There is no such attempt.
back-to-problem = Back to the problem
source = Your program’s source
source-optional = Your program’s source (optional)
source-about = It is kept with your answer, for your teacher to read.
source-required = This contest needs your program’s source with each answer, as the file “source”. Nothing was graded; send both.
source-too-large = A program’s source may have { $most } KiB. Nothing was graded; send the source, not the compiled program.
struck = Struck
struck-about = An admin or a teacher has struck this submission, so it counts neither as right nor as wrong.

## The scoreboard

scoreboard = Scoreboard
scoreboard-hidden = This contest’s scoreboard is for staff only.
frozen = The scoreboard is frozen. It hides the verdicts of uploads since
rank = Rank
contestant = Contestant
solved-count = Solved
minutes = Time
nobody-yet = Nobody is enrolled yet.
scoreboard-legend = ★ first to solve · ✗ wrong attempts · ? uploads whose verdict is hidden
previous = Previous
next = Next

## Durations

days = { $count ->
    [one] { $count } day
   *[other] { $count } days
}
hours = { $count ->
    [one] { $count } hour
   *[other] { $count } hours
}
duration-minutes = { $count } min
seconds = { $count } s
files-withheld = A round that has this test is still to end, so its input and your answer are kept back until then.
problem-withdrawn = This problem has been hidden since the contest ended.
closed = Closed
in-a-round = Set as work
closed-solver = A contest or homework has this problem, so its editorial and “Try your own input” are closed until { $until }.
closed-test = A contest or homework has this problem, so practice on { $test } is closed until { $until }.
closed-tests = Practice on these tests is closed until { $until }: { $tests }.
closed-by = These rounds close this problem’s solver, editorial and fixed tests to everyone but staff and their own teachers:
closed-until = until { $until }
scoreboard-for-entrants = This scoreboard is for the contest’s entrants and their teachers.
until-director-closes = the teacher or director ends the round
guess-case-by-case = Everyone has the same input for { $test } of { $problem }, and it gives credit by case. Changing one case at a time would find its answers without a program. Limit the tries for each test, say to 5.
guess-few-answers = The inputs for { $test } of { $problem } often have the same answer, so sending one again and again would win without a program. Limit the tries for each test, say to 1, or have its generator print more cases.
entrant-has-twin = Nobody was enrolled. { $login } has { $problem } in another contest or homework until { $until }. Its inputs are the same in both, so one would give the other’s answers away. Choose another problem, or leave out those who are in both.
round-has-twin = Some of the same pupils have { $problem } in another contest or homework until { $until }. Its inputs are the same in both, so one would give the other’s answers away. Choose another problem, or set this one after then.
bar-still-playing = Still playing: { $logins }
