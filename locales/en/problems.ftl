## A problem's parts

lacks-generator = { $problem } has no generator, so it cannot make new inputs.
lacks-solver = { $problem } has no solver, so it can answer only the inputs of its own tests.
lacks-validator = { $problem } has no validator, so its inputs cannot be checked.
bad-knob = "{ $word }" should be a knob and a whole number, such as size=9
test-has-no-knobs = { $kind } is a test, and only families have knobs; see `gen { $slug } --list`
unknown-kind = { $slug } has no kind "{ $kind }"; it can generate { $known }
unknown-knob = { $family } has no knob "{ $name }"; its knobs are [{ $known }]
knob-out-of-range = { $name } ({ $about }) must be from { $low } to { $high }, not { $value }

## Importing and seeding. The audit log stores these ids.

answer-not-text = { $path } is not UTF-8 text, so it could not be compared rightly
slug-is-built-in = { $slug } is a built-in problem; import it under another slug
imported = imported { $slug }: { $count ->
    [one] 1 test
   *[other] { $count } tests
} added, { $revised } revised, { $unchanged } unchanged, { $retired } retired
import-answers-too-large = these answers do not fit the upload limit of { $limit }, so serve with a larger --max-upload: { $names }
reseeded = reseeded with the default seeds: { $problems }
reseeded-with-seed = reseeded with seed { $seed }: { $problems }
rejudged = rejudged { $problem }; verdicts changed: { $verdicts }; ranks changed: { $ranks }

## A setter's own tests. The audit log stores these ids.

published = published { $test }: revision { $revision }, { $count ->
    [one] 1 case
   *[other] { $count } cases
}, { $points } points
published-weak = these known mistakes pass the new input: { $mistakes }
test-points-set = { $test }: set to { $points } points
group-points-set = { $test }: set to { $points } points, for all of { $group }
test-retired = { $test }: retired
test-restored = { $test }: restored
test-rolled-back = { $test }: rolled back to revision { $number }, as revision { $revision }
sample-has-no-points = a sample's answer is public, so it is worth no points
sample-is-fixed = the sample is fixed, since the statement shows it; choose another name
unknown-revision = { $name } has no revision { $number }; its latest is { $latest }
library-search = Title or round
library-source = Collection
library-show = Show
library-all = All
library-unsolved = Not solved
library-find = Search
library-matches = Found { $count } of { $total } problems.
library-clear = Show all
library-page = Page { $page } of { $pages }
library-progress = { $solved } of { $total } solved
update-of = { $problem }: { $line }
update-added = New tests: { $names }
update-changed = Tests with other data or programs: { $names }
update-points = Tests with other points: { $names }
update-retired = Retired, since the package lacks them: { $names }
update-restored = Back in use, since the package has them again: { $names }
update-keeps-test = Kept, since they were published or restored on this site: { $names }
update-keeps-points = The points set on this site stay, though the package has others: { $names }
update-keeps-retired = Still retired, as was chosen on this site: { $names }
import-keeps-statement = the package has no statement, so the stored title, statement and editorial stay
import-published-fails = the test { $name } was published on this site, and the new programs fail on it. Retire it, or correct them
