## In the contest file and the staff form

contest-attempts = Tries for each test, if limited
contest-cooldown = Wait after a wrong answer, if any
contest-one-verdict = Verdicts
contest-one-verdict-false = One for each test
contest-one-verdict-true = One for the whole problem
contest-bad-attempts = "{ $typed }" is not a whole number from 1 to { $most }; leave it out for no limit
contest-one-verdict-objective = { $problem } is scored by how good an answer is, so it cannot be all or nothing; limit the tries instead
warning-guessable = { $problem } can be won by guessing: its tests have only { $answers } answers to choose from, so { $guesses } tries win its points without a program. { $remedy }
remedy-one-verdict = Give one verdict for the whole problem, or limit the tries for each test to 1.
remedy-attempts = Allow fewer tries than that, or add tests.

## Tries and cooldowns

tries-left = { $count ->
    [one] { $count } try left
   *[other] { $count } tries left
}
tries-none-left = No tries left.
tries-spent = You have used all the attempts that this contest allows for this test.
try-again-in = You may try again in
cooling-down = This contest has a cooldown between tries. You may try this test again in { $seconds } s, at { $until }.

## One verdict

sending-about = Send the answers to these inputs together, as a zip or as several files. They get one verdict.
sending-worth = { $points } points, all or nothing
sending-batch = The scored tests share one verdict. Each row shows that of the whole hand-in, not that of its own file.
sending-right = All the answers that you sent together are right.
sending-wrong = At least one of the answers that you sent together is wrong.
sending-incomplete = These tests get one verdict, so send all their answers together, as a zip or as several files. Nothing was graded, and it cost you nothing. No answer came for: { $tests }.
sending-set-aside = { $refusal } The file “{ $file }” was set aside: { $cause }
sending-unusable = The file for { $test } is not an answer, so nothing was graded, and it cost you nothing. { $cause }
sending-overtaken = Your inputs changed while the answers were being graded. It cost you nothing; download the inputs, and send their answers.

## The rules on the contest's page

rule-example = Example:
rule-title-attempt = Attempts
rule-title-inputs = Inputs
rule-title-one-verdict = One verdict
rule-title-tries = Limit on tries
rule-title-cooldown = Cooldown
rule-title-timer = Timer
rule-title-feedback = Feedback
rule-title-ranking = Ranking
rule-title-penalty = Penalty
rule-title-freeze = Freeze
rule-title-source = Source
rule-one-verdict = A problem’s scored tests are taken together and sent together, and get one verdict. It is worth all its points or none. Right answers from different hand-ins do not add up.
example-one-verdict = “{ $problem }” has { $tests } scored tests. With { $right } of them right you get 0 points; with all { $tests } right in one hand-in, { $points }.
example-one-verdict-any = With all tests but one right you get 0 points; with all of them right in one hand-in, the whole problem’s.
rule-tries = { $count ->
    [one] You have one graded upload
   *[other] You have { $count } graded uploads
} for each test. A file that is late, not an answer or not judged uses none.
rule-tries-sending = { $count ->
    [one] You have one graded hand-in
   *[other] You have { $count } graded hand-ins
} for each problem. One that is late, incomplete or not judged uses none.
example-tries = You send an empty file, and then a wrong answer. Only the second counts, which leaves you { $left } of { $most }.
rule-scope-test = test
rule-scope-problem = problem
rule-cooldown = After a graded upload that is not accepted, you wait { $wait } before you try that { $scope } again. You can work on the others meanwhile.
rule-cooldown-always = After every graded upload, right or wrong, you wait { $wait } before you try that { $scope } again. You can work on the others meanwhile.
example-cooldown = A wrong answer arrives { $sent } after the start. You may try again { $again } after the start.
example-cooldown-past-end = A wrong answer arrives { $sent } after the start. The contest ends before you may try again.
example-timer = You take an input { $taken } after the start. Your upload must be in before { $due } after the start.
rule-feedback-verdict = You see the verdict at once, and the reason after the contest.
example-feedback-verdict = With one case wrong you see only “Wrong answer”. Which case it was stays hidden for all { $length } of the contest.
rule-feedback-cases = You see the verdict at once, and how many cases are right.
example-feedback-cases = With one case of ten wrong you see “9 of 10 cases are right”. Which case it was stays hidden for all { $length } of the contest.
rule-feedback-full = You see the verdict at once, with the reason.
example-feedback-full = With one case wrong you see which it is, and what was expected.
rule-feedback-sending = You see the verdict of a hand-in at once, but never which of its tests were right.
example-feedback-sending = One wrong test and all tests wrong both show as “Wrong answer”.
example-no-feedback = An answer that you send { $sent } after the start shows as “Received” for the remaining { $wait }.
example-points = You and a rival both end with { $points } points. You got there { $early } after the start, and the rival after { $late }, so you are ahead.
example-equal-points = You and a rival end with equal points. You got there { $early } after the start, and the rival after { $late }, so you are ahead.
example-icpc = You and a rival each solve one problem at the first try. You solve it { $early } after the start, and the rival after { $late }, so you are ahead.
rule-penalty = Each wrong attempt adds { $each } minutes to a problem’s time, but only if you solve it later.
example-penalty = You solve a problem in minute { $minute }, after { $count ->
    [one] one wrong attempt
   *[other] { $count } wrong attempts
}. Its time is { $minute } + { $count } × { $each } = { $total } minutes.
rule-no-penalty = A wrong answer takes no points away, and adds no time.
example-no-penalty = Points that you win in minute { $minute } count in full and from that minute, whatever you got wrong before.
example-freeze = Uploads from { $begins } after the start on count as usual, but the scoreboard shows them as “?” until an admin lifts the freeze.
example-freeze-whole = All uploads count as usual, but the scoreboard shows them as “?” until an admin lifts the freeze.
contest-one-verdict-required = { $problem } has a test without points that a group requires; give that test points, or do without one verdict
warning-objective-under-icpc = { $problem } is scored by how good an answer is, but under ICPC ranking any valid answer solves it; rank by points instead.
rule-title-cases = Partial credit
rule-cases = Some tests give points for each right case. Your best upload for a test counts.
example-cases = Five right cases of six earn 50 of 60 points.
rule-title-objective = Tests to optimise
rule-objective = These differ from the other rules: everyone has the same input, no timer runs, and you can keep uploading. Your best answer counts. Where it is measured against the best of all, your points fall when someone does better.
example-objective = If shorter is better, your 30 against a best of 20 earns 40 of 60 points. When someone finds 15, it earns 30.
warning-cases-guessable = { $problem } gives credit by case, and one answer is right for { $percent }% of the cases of { $test }, so repeating it wins that share without a program. Give one verdict for the whole problem, or have its author score the test as all or nothing.
warning-objective-is-untimed = The timer does not apply to the tests of { $problem } that have an objective: they stay open for improvements until the end.
rule-title-shared = Inputs that everyone shares
rule-feedback-shared = You see the verdict at once. The next try has the same input, so which cases are wrong stays hidden while it can earn points.
example-feedback-shared = With one case wrong you see “Wrong answer”. Try your program on the sample to see where it goes wrong.
rule-title-runs = Several inputs
rule-runs = Some tests try your program on several inputs. They are taken and sent together as one try, and all must be right.
runs-are-generated = Each run of { $test } comes from its generator. Change the problem’s folder, or give the new test another name.
