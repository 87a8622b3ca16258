round-key-missing = this is missing, and is needed
round-needs-problem = choose at least one problem
round-rule-settled = contestants have taken inputs, so this cannot change any more
round-privacy-fixed = whether only its groups know of a round is settled when it is first saved
round-new = Set work
test-new = Set a class test
purpose = What it is for
purpose-test = Class test
purpose-olympiad = Olympiad round
purpose-optimisation = Optimisation round
purpose-homework-about = Due on a date. Pupils are told why an answer is wrong, and try again for free.
purpose-test-about = One lesson long. Each pupil works on one computer, and hands in the program.
purpose-olympiad-about = A few hours, with points and a scoreboard.
purpose-optimisation-about = Everyone has the same inputs, and the best answer wins.
round-length = Length, such as 45m or 3h
round-no-groups = There is no group yet. Import a roster.
round-address = Short name for its address (optional)
round-address-taken = another round has this short name; choose another, or leave it empty
round-private = Who knows of it
round-private-false = Everyone
round-private-true = Only its groups
round-saved = “{ $title }” is saved. It runs from { $start } to { $end }.
fold-inputs = Inputs and feedback
fold-tries = Tries and timers
fold-own-work = Teams, devices and programs
fold-board = Scoreboard and ranking
fold-details = Description, time zone and address
picker-search = Search the problems by title
picker-up = Move up
picker-down = Move down
picker-none = No problem to offer here.
picker-write = Write or import one.
summary-title = What will happen
summary-show = Say what will happen
summary-lacks = Before it can be saved:
summary-for-groups = { $groups } will get { $problems }.
summary-for-enrolled = Those whom you enroll after saving will get { $problems }.
summary-starts-now = It starts as soon as you save.
summary-starts = It starts at { $start }.
summary-due = It is due at { $end }.
summary-ends = It lasts { $length }, until { $end }.
summary-late = For { $length } more, late work earns { $percent }%.
summary-window = Within that, each has { $length } from pressing Start.
summary-personal = Each attempt gets an input of its own, where the problem can make one.
summary-shared = Everyone gets the same inputs.
summary-feedback-full = They are told why an answer is wrong.
summary-feedback-cases = They are told how many cases are right.
summary-feedback-verdict = They are told only right or wrong.
summary-feedback-none = They see no verdict until the end.
summary-tries = Tries for each test: { $most }.
summary-timer = An answer must follow its input within { $length }.
summary-source = They hand in their program with each answer.
summary-board-hidden = They see no scoreboard.
summary-board-entrants = They see each other on a scoreboard.
summary-board-public = Anyone can see the scoreboard, without an account too.
summary-private = Nobody else sees it, and the site gives nobody its answers until it is over.
summary-public = It is listed on the front page, and makes its hidden problems public. Their answers stay closed until it is over.
round-field = { $key ->
    [title] Title
    [problems] Problems
    [groups] Groups
    [start] Start
    [end] Due
    [duration] Length
    [timezone] Time zone
    [slug] Short name
    [opens] Opening times
    [opens_every] Opening times
    [feedback] Feedback
    [teams] Teams
    [late] Late work
    [late_credit] Share for late work
    [inputs] Inputs
    [one_verdict] Verdicts
    [attempts] Tries for each test
    [cooldown] Wait after a wrong answer
    [timer] Timer
    [window] Own time
    [freeze] Freeze
    [awards] Awards
    [networks] Networks
    [description] Description
   *[other] Rules
}:
preview-link = See it as a pupil will
preview-about = This is what pupils see once they have started. You can read it all and run the samples.
preview-plays-nothing = You teach this round and are not enrolled, so you can take no input and hand nothing in.
round-devices = Devices
round-devices-any = Any number
round-devices-one = One for each contestant
round-networks = Only from these networks, if any
round-own-address = The judge sees your own computer as { $address }.
round-bad-network = "{ $typed }" is no network; write it like "192.168.1.0/24", which has 192.168.1.0 to 192.168.1.255, or give one address
round-too-many-networks = name at most { $most } networks
summary-one-device = Each works in one browser. You can let another in with one button.
summary-networks = It can be played only from { $networks }.
rule-one-device = The first browser or terminal in which you open a problem is the only one that you can use. To change, ask your teacher.
rule-title-place = Place
rule-networks = It can be played only from the computers that your teacher has chosen.
device-refused = This round allows one device, and your account is playing on another. Ask your teacher to release this one.
network-refused = This round cannot be played from your network ({ $address }). Use the school’s, or ask your teacher to release this device.
device-waits = This device must wait
device-waits-about = Your teacher can see that you are waiting. Keep this page open, and it goes on by itself.
devices-refused = Refused devices
device-browser = A browser at { $address }.
device-token = A terminal at { $address }.
device-other = The one that plays is at { $address }.
device-outside = It is outside the round’s networks.
device-release = Release it
device-was-released = Released
device-was-refused = Refused
room-released = That device now plays for { $who }.
ruling-released = released a device
device-moved = It has also played from { $address }.
summary-played-problems = Another round has had { $problems }, so its pupils have seen that already.
summary-public-problems = Pupils can read { $problems } beforehand, and see there that practice is limited until the end. To keep a problem secret, use a hidden one.
