## How a program failed. Reports store these ids.

program-failed = { $program } { $what }.
program-failed-saying = { $program } { $what }. Its messages:
    { $words }
tool-missing = { $program } is written in { $language }, and this machine has no { $command }. Install it, then start outjudge again.
ending-does-not-compile = does not compile
ending-compiler = was not built, because its compiler { $what }
ending-exited = exited with status { $status }
ending-aborted = aborted, as a failed assertion or an uncaught exception makes it
ending-arithmetic = crashed on an arithmetic error, such as a division by zero
ending-segmentation = crashed with a segmentation fault
ending-signal = was ended by signal { $signal }
ending-time = used more than { $seconds } s of processor time (raise "time" under [limits] if it needs more)
ending-waiting = had not ended after { $seconds } s
ending-memory = used more than { $limit } of memory (raise "memory" under [limits] if it needs more)
ending-output = printed more than { $limit } (raise "output" under [limits] if it needs more)
ending-scratch = wrote more than { $limit } of files (raise "scratch" under [limits] if it needs more)
ending-files = made more than { $limit } files
ending-processes = started more than { $limit } processes or threads (raise "processes" under [limits] if it needs more)
reply-nothing = printed nothing, where a line of "ok", "wrong" or "score" was due (a testlib checker needs convention = "testlib")
reply-unknown-line = printed "{ $line }", which does not start with "ok", "wrong" or "score" (a checker from another judge needs its "convention")
reply-not-a-number = gave the score "{ $found }", which is not a finite number
reply-credit = gave the credit { $credit }, which is not between 0 and 1
reply-line-count = judged { $lines } cases, but the input has { $cases }; print one line for each case, or one for the whole file
reply-not-42 = exited with status { $status }, but an ICPC validator exits with 42 or 43
reply-like-icpc = exited with status { $status } (an ICPC validator needs convention = "icpc")
reply-not-terry = printed no JSON with a score ({ $cause })
prints-no-text = { $program } printed bytes that are not UTF-8 text.
drawing-too-large = printed a drawing of more than { $limit }
not-a-drawing = printed no SVG
validator-says = { $program } refuses the input: { $cause }
validator-refuses = { $program } refuses the input, without saying why.
generator-chooses-cases = { $program } decides for itself how many cases it prints, so their number cannot be given.
generator-is-gone = The problem has no generator for the test { $test } any more.
seed-too-large = A seed is a whole number from 0 to { $most }.
with-seed = seed { $seed }
right-answer-drawn = With a right answer.

## What contestants and staff are told of a failure

error-program-failed = One of the problem's programs failed
judges-program-failed = The problem's own program failed on this input. Check that it keeps to the statement's format and bounds.
input-not-made = The judge could not make your input, and the staff have been told. No attempt was used and no timer started. Try again.
trouble-cannot-run = This machine cannot run the programs of { $problem }
trouble-no-input = An input of { $problem } / { $test } could not be made at { $at }
trouble-unjudged = The checker of { $problem } failed on { $count ->
        [one] an upload
       *[other] { $count } uploads
    }
import-during-contest = a running contest still plays the old version of { $problem }; rejudge the problem to give it the correction, and take a new input or new points into it under the round's Repairs
