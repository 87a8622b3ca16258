## The list of problems, and importing one

problems-problem = Problem
problems-slug = Slug
problems-tests = Tests
problems-hidden = hidden
import = Import
import-title = Import a problem
import-about = Send a zip of a problem folder, or an ICPC problem package. Its programs are built and tried, and nothing is stored unless every check passes.
import-drop = Choose a .zip or .kpp file of up to 1 GiB, or drop it here
import-slug = Slug, if not the folder’s name
import-visibility = Contestants see it
import-as-before = as before, or at once if it is new
import-hidden = only once its contest starts
import-shown = at once
import-choose-file = Choose the package's .zip or .kpp file.
import-replace-question = Replace the problem { $slug }?
import-replace-detail = Its statement and programs are replaced, changed tests get a new revision, and imported tests that the zip lacks are retired. Uploads keep their verdicts until you rejudge. To keep both problems, cancel and give another slug.
import-replace = Replace the problem
import-running = Importing { $slug }
import-failed = Nothing was imported
bad-slug = "{ $typed }" cannot be { $what }: use up to { $most } ASCII letters, digits and . _ -, and start with a letter or digit
name-of-problem = a problem's slug (rename the folder, or give another slug, as with --slug)
name-of-test = a test's name

## A problem's tests

tests-as-seen = As contestants see it
tests-revisions = Revisions, latest first
tests-retired = retired
tests-retire = Retire
tests-restore = Restore
tests-points-of = Points of { $group }
tests-set = Set
tests-for-group = for all of { $group }
tests-roll-back = Roll back to this
tests-unknown-action = There is no such action.
tests-bad-points = Points are a number from 0 to 1,000,000, such as 20 or 12.5, not "{ $typed }".

## Rejudging

rejudge = Rejudge
rejudge-about = After you import a corrected solver, checker or answer, grade this problem’s uploads again. Each keeps its time. You see what would change before anything does.
rejudge-see = See what would change
rejudge-previewing = Finding what a rejudge of { $slug } would change
rejudge-running = Rejudging { $slug }
rejudge-question = Rejudge the uploads to { $slug }?
rejudge-preview = Uploads: { $uploads }. Verdicts that would change: { $verdicts }. Ranks that would change: { $ranks }.
rejudge-faults = Failures of the problem’s programs: { $failures }. The uploads concerned keep the verdicts that they had.
trouble-what-to-do = Import a corrected checker, then rejudge.
trouble-latest = The latest such upload

## Drafting a test

draft = Draft
draft-of = Draft: { $kind }
draft-a-test = Draft a test
draft-like-test = like that test
draft-by-hand = by hand
draft-by-hand-about = a file of up to 2 MiB, as your editor saved it
draft-cases = Cases
draft-default = default
draft-seed = Seed
draft-preview = Preview
draft-preview-again = Preview again
draft-unknown-family = There is no such family.
draft-bad-seed = A seed is a whole number from 0 up.
draft-bad-cases = Choose from 1 to { $most } cases. For more, use `outjudge gen` and `outjudge tests add`.
draft-choose-input = Choose a family, or the file of an input.
draft-strength = Strength
draft-no-mistakes = This problem has no known mistakes to try on the input.
draft-strong = It exposes every known mistake that it could.
draft-weak = Known mistakes that pass this input: { $survivors }.
draft-mistake = Mistake
draft-exposing = Cases that expose it
draft-survives = survives
draft-beyond = beyond these bounds
draft-answers = Answers
draft-histogram = Histogram of the answers, from { $least } to { $most }
draft-bar = From { $from }: { $cases }
draft-median = The median is { $median }.
draft-duplicates = Duplicates
draft-impossible = Impossible
draft-range = { $least } to { $most }
draft-publish = Publish
draft-publish-about = A name in use replaces that test’s input. Without points, such a test keeps its own, and a new one has 0.
draft-outdated = The settings have changed. Preview again first.
draft-command = The same from the command line
draft-name = The test’s name
draft-replace-question = Replace the input of the test { $test }?
draft-replace-detail = The draft becomes its new revision, and you can roll back to the old one. A contest that has started keeps the old input.
draft-replace = Replace the input
