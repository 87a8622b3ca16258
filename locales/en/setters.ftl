## The list of problems, and importing one

problems-problem = Problem
problems-tests = Tests
problems-hidden = hidden
import = Import
import-title = Import problems
import-about = Send a zip of one problem or of many: problem folders, ICPC, DOMjudge, Code Jam, Terry or Polygon packages, or plain inputs and answers such as 1.in and 1.out. You see what would happen before anything is stored.
import-drop = Choose a .zip or .kpp file of up to 1 GiB, or drop it here
import-slug = Slug, if not the folder’s name
import-visibility = Contestants see it
import-as-before = as before; a new problem is hidden
import-hidden = only once its contest starts
import-shown = at once
import-choose-file = Choose the package's .zip or .kpp file.
import-replace-question = Replace the problem { $problem }?
import-replace-detail = It replaces “{ $title }”. Tests that were published on this site stay, and so do points that were set here. Uploads keep their verdicts until you rejudge. To keep both problems, cancel and give another slug.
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
rejudge-about = After you have corrected a solver, checker or answer, grade this problem’s uploads again. Each keeps its time. You see what would change before anything does.
rejudge-see = See what would change
rejudge-previewing = Finding what a rejudge of { $problem } would change
rejudge-running = Rejudging { $problem }
step-regrading = Grading the uploads again
step-storing-results = Storing the new results
rejudge-abandoned = This rejudge stood still for over an hour, so it was given up and changed nothing. Start it again.
rejudge-question = Rejudge the uploads to { $problem }?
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
import-see = Preview the import
import-previewing = Trying { $slug }
import-question = Import { $slug } as a new problem?
import-contents = “{ $title }” has passed its checks. Tests: { $tests }. Samples: { $samples }. Points: { $points }.
import-will-hide = It will be hidden until you show it, or a contest with it starts.
import-will-show = It will be public at once.
import-several-question = Import { $count } problems?
import-several-detail = They are { $slugs }. Each is tried and stored by itself, and a table then says what came in.
import-several-hidden = They will be hidden from contestants until a contest with them starts.
import-several-shown = They will be public at once.
import-several-updates = These are here already, and will be updated if their titles and origins are the same: { $slugs }
import-refused = Not imported
import-came-in = Imported
import-folder = Folder
import-why = Why
uploads-outdated = Uploads that were graded by an answer or a checker that has changed since: { $count }.
uploads-to-rejudge = uploads that were graded by what this replaces: { $count }; they keep their verdicts until you rejudge { $problem }
uploads-on-old-input = uploads that answer an input that has been replaced: { $count }; they keep their verdicts, since the new answer is not for their input
problems-archived = archived
problem-manage = Manage
problem-is-shown = This problem is public.
problem-is-hidden = This problem is hidden. Contestants see it once a contest with it starts.
problem-is-archived = This problem is archived. It is out of the library, and its contests keep their results.
problem-hide = Hide it
problem-show = Make it public
problem-hidden = { $problem } is hidden
problem-shown = { $problem } is public
problem-show-question = Make { $problem } public?
problem-show-awaited = A contest that is not over has this problem, and its contestants can read a public problem beforehand.
problem-update = Update
problem-update-about = Send a zip of the corrected problem. You see what would happen before anything is stored.
problem-delete = Delete the problem
problem-delete-question = Delete { $problem }?
problem-delete-about = { $count ->
    [0] Its statement, tests and programs are deleted for good. It has no uploads.
    [one] Its statement, tests and programs are deleted for good, and so is its one upload.
    *[other] Its statement, tests and programs are deleted for good, and so are its { $count } uploads.
    }
problem-type-name = To confirm, type { $slug }
problem-has-uploads = { $slug } has uploads ({ $count }), which would be deleted with it; confirm with its name, { $slug }
problem-deleted = deleted { $slug }; uploads deleted with it: { $count }
problem-is-awaited = A contest that is not over has { $problem }. Take it out of that contest, or wait for the end.
problem-archive = Archive the problem
problem-archive-question = Archive { $problem }?
problem-archive-about = A problem that is built in, or that a contest used, is archived and not deleted. It leaves the library, its uploads and its contests’ results stay, and you can bring it back.
problem-archived = archived { $problem }, since it is built in or a contest used it
import-several-new-hidden = The new ones will be hidden until you show them, or a contest with them starts.
import-how-to-show = To let everyone practise on a hidden problem, open it and press “Make it public”.
