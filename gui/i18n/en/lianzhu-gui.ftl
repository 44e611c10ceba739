## The window

app-name = Lianzhu
about-body = Play and study tic-tac-toe, gomoku and renju, and see how game-playing algorithms think.
no-display = there is no display to open a window on; `lianzhu play` works in a terminal
page-play = Play
page-analyse = Analyse
page-lab = Lab
page-match = Match
main-menu = Main Menu
choose-game = Choose a Game
files = Files
general = General
coordinates = Coordinates
move-numbers = Move Numbers
style = Style
style-system = Follow System
style-light = Light
style-dark = Dark
full-screen = Full Screen
shortcuts = Keyboard Shortcuts
about = About Lianzhu
quit = Quit
cancel = Cancel
close = Close
done = Done
start = Start
progress = Progress
default = Default
optional = Optional

## The board and the games

board = Board
move-cursor = Move Between Points
place-stone = Play the Point
black = Black
white = White
point-forbidden = forbidden
point-hint = suggested
point-variation = continuation
pass = pass
tictactoe = Tic-Tac-Toe
tictactoe-rule = Three in a row
gomoku = Gomoku
gomoku-rule = Five or more in a row
standard = Standard Gomoku
standard-rule = Exactly five in a row
renju = Renju
renju-rule = Black has forbidden points
caro = Caro
caro-rule = Exactly five, not blocked at both ends
caro-overline = Caro with Overlines
caro-overline-rule = As caro, but six always wins
custom-game = Custom
custom-game-rule = Any board and length of line
k-in-a-row = { $k } in a Row on { $size }
foul-overline = six or more in a row
foul-double-four = two fours at once
foul-double-three = two open threes at once
forbidden = { $point } is forbidden to Black: it makes { $foul }

## Results and numbers

win = Win
draw = Draw
loss = Loss
win-letter = W
draw-letter = D
loss-letter = L
win-in = Win in { $moves }
loss-in = Loss in { $moves }
name-wins = { $name } wins
you-win = You win!
with-cause = { $result } ({ $cause })
# English need not name the loser here, but other languages do.
by-resignation =
    { $loser ->
       *[other] by resignation
    }
by-time =
    { $loser ->
       *[other] on time
    }
you-resigned = by resignation
you-ran-out = on time
by-foul = Black made { $foul }
by-passes = both sides passed
by-crash = { $loser } crashed
by-silence = { $loser } fell silent
by-illegal-move = illegal move by { $loser }
milliseconds = { $count } ms
seconds = { $count } s
move-count =
    { $count ->
        [one] 1 move
       *[other] { $count } moves
    }
node-count = { $count } nodes
at-depth = depth { $depth }

## Playing

you = You
own-opponent = Lianzhu
player-number = Player { $number }
bot-level = { $engine } · level { $level }
plays-side = Playing { $side }
times = { $last } · total { $total }
running-score = Games won
draws =
    { $count ->
        [one] 1 draw
       *[other] { $count } draws
    }
your-move = Your move
side-to-move = { $side } to move
after-pass = After { $side }’s pass: { $turn }
thinking = { $name } is thinking…
paused = Paused
choosing-opening = Choosing a balanced opening…
hint-awaited = Looking for a good move…
undo = Undo
redo = Redo
hint = Hint
pass-turn = Pass
resign = Resign
pause = Pause
resume = Resume
step = One Move
play-again = Play Again

## A new game

new-game = New Game
game = Game
board-width = Columns
board-height = Rows
line-length = Stones in a row
person = Person
level = Level
search-settings = Algorithm and limits
algorithm = Algorithm
by-level = By level
evaluator = Evaluator
move-time = Milliseconds a move
depth = Depth
iterations = Iterations
nodes = Nodes
zero-is-unlimited = 0 sets no limit
who-starts = Who starts
take-turns = Take turns
at-random = At random
opening = Opening
empty-board = Empty board
balanced-opening = Balanced opening
clocks = Clocks
minutes-each = Minutes each
increment = Seconds added a move
ponder = The engine thinks on your time

## Analysis

engine-analysis = Engine Analysis
analysis-off = off
go-start = Start of the Game
go-back = Previous Move
go-forward = Next Move
go-end = End of the Line
previous-variation = Previous Variation
next-variation = Next Variation
position-menu = Position
play-from-here = Play from Here
promote = Make This the Main Line
delete-move = Delete from This Move On
undo-edit = Undo the Last Edit
redo-edit = Redo the Edit
graph = Winning chances
moves = Moves
comment = Comment
comment-placeholder = Add a comment…
games-in-file = Games in the file
game-number = Game { $number }
set-up = Set Up a Position
set-up-help = Click a point to place a stone, and again to take it away.
erase = Erase
clear-board = Clear
discard-draft = Discard the Position?
discard-draft-body = The stones that you have set up will be lost. Done, on the Analyse page, keeps them.
two-winners = Both sides have a winning line

## Matches

new-match = New Match
set-up-match = Set Up…
start-match = Start Match
stop-match = Stop Match
rematch = Rematch
number-of-games = Games
games-in-pairs = Each opening is played with both colours
match-help = Two engines play a series of games. Each finished game is listed here, to be replayed.
earlier-matches = Earlier Matches
finished-games = Finished games
games-played = { $done } of { $planned } games
draws-heading = Draws
side-is = { $side }: { $name }
per-move = { $time } a move
forfeits =
    { $count ->
        [one] 1 forfeit
       *[other] { $count } forfeits
    }
elo =
    { $name }: { $elo } Elo
    95% interval: { $low } to { $high }
side-thought = { $side } thought: { $thought }

## Engines

engines = Engines
add-engine = Add an Engine
add = Add
program = Program
choose-program = Choose a Program
arguments = Arguments
unclosed-quote = A quotation mark is not closed
name = Name
protocol = Protocol
remove-engine = Remove { $name }
use-for-analysis = Use for hints and analysis
send = Send
protocol-log = Protocol Log
copy-log = Copy the Log
show-log = Log
restart = Restart
engine-starting = Starting…
engine-not-found = The engine “{ $path }” was not found.
engine-not-executable = “{ $path }” is not a program that can be run.
engine-cannot-start = “{ $path }” could not be started: { $cause }
engine-no-handshake = { $name } started, but did not answer as a { $protocol } engine.
engine-exited = { $name } stopped with exit status { $status }.
engine-killed = { $name } was ended by signal { $signal }.
engine-gone = { $name } has broken off the conversation.
engine-silent = { $name } gave no answer in { $time }.
engine-bad-move = { $name } answered “{ $text }”, which is not a move.
engine-cannot-pass = { $name } cannot pass, so it cannot take a position in which one side has played fewer stones.
engine-refused = { $name } refused: { $text }
engine-unsupported = { $name } does not play { $game }.
engine-played-taken = { $name } tried to play { $point }, which is taken.
engine-played-off-board = { $name } tried to play { $point }, which is off the board.
engine-passed = { $name } tried to pass, which the rules do not allow here.
last-words = { $cause } Its last words: { $line }
engine-broke-opening = { $name } broke the opening rule: { $cause }

## Files

open = Open…
save = Save
save-as = Save As…
export-image = Export as Image…
copy-position = Copy Position
paste-position = Paste Position
open-title = Open a Game
save-title = Save the Game
export-title = Export
game-records = Game records
game-formats = SGF (.sgf), RenLib (.lib), Piskvork (.psq) or moves (.txt)
all-files = All files
copied = Position copied
saved = Saved { $name }
saved-in-part = Only Part Was Saved
saved-in-part-body = The format of { $name } cannot hold everything that is open. Save as SGF to keep all games with their boards, rules, players, variations and comments.
partly-read = The Record Has Oddities
partly-read-body = It was opened all the same.
more-warnings = and { $count } more
show-warnings = Oddities of the File
cannot-open = Could Not Open the File
cannot-paste = No Position on the Clipboard
cannot-write = Could Not Save
set-aside = A Stored File Could Not Be Read
set-aside-body = Lianzhu has started afresh, and kept the file as { $path }
newer-release = A Newer Release Wrote This File
newer-release-body = { $path } is left as it is, so what you change now will not be stored in it.
unsaved = Save Your Analysis?
unsaved-body = The variations, comments and other changes that are not saved will be lost.
discard = Discard
replace = Replace
read-only = The File Is Read-Only
read-only-body = { $name } is left as it is. You can save under another name.
file-changed = The File May Have Changed
file-changed-body = { $name } is not known to hold what was opened here. Replacing it loses whatever was put there since.
replace-original = Replace the Original?
replace-guessed-body = { $name } was read as { $encoding }, which is a guess. If the guess is wrong, replacing it loses its names and comments for good.
replace-partial-body = Parts of { $name } were left out or changed when it was read. Replacing it loses them for good.
other-window = Unsaved work from another window
open-it = Open It
record-menu = Rule and File
not-saved = Not saved
rule-of-game = Rule of This Game
rule-assumed = { $rule } (assumed)
rule-unchanged = The Rule Was Not Changed
rule-refuses-move = Under { $rule }, move { $number } of a line in this game could not be played.
rule-refuses-stones = Under { $rule }, the stones that this game starts from make no position.
encoding = Text Encoding
choose-encoding = Text Encoding…
encoding-body = If names or comments look wrong, open the file again in another encoding.
encoding-failed-body =
    The file could not be opened, but may be in another encoding.
    { $cause }
encoding-guessed = { $encoding } (guessed)
read-by-guess = Encoding guessed: { $encoding }
change = Change…
reopen = Open Again
automatic = Automatic
simplified-chinese = Simplified Chinese
traditional-chinese = Traditional Chinese
japanese = Japanese
korean = Korean
cyrillic = Cyrillic
western = Western European
central-european = Central European
baltic = Baltic
vietnamese = Vietnamese
engine-gives-no-score = { $name } reports no scores, so it cannot judge positions.
export-svg = Export as SVG…

## Reasons

open-three = an open three
four = a four
double-three = a double three
four-three = a four-three
double-four = a double four
open-four = an open four
winning-line = a winning line
open-line = an open line
threat-to-win = a threat to win
double-threat = a double threat
win-at-once = a win at once
win-by-fours = a win by fours
win-by-threats = a win by threats
forced-win = a forced win
win-within = { $win } in { $moves }
hint-is = Try { $point }: it { $reason }
completes-line = completes a winning line
blocks = blocks { $threat }
starts-win = starts { $win }
makes = makes { $threat }
prevents = prevents { $threat }
holds-draw = holds the draw
delays-loss = holds out longest in a lost position
positional = gives the best position
is-foul = A foul: { $foul }
misses = Misses { $what }
ignores = Leaves { $threat } unanswered
allows = Allows { $what }
weakens = Weakens the position
won = won
drawn = drawn
lost = lost
better-was = Better was { $better } · { $before } → { $after }

## Review

review = Review
review-game = Review the Game
reviewing = Reviewing the game…
mistakes = Mistakes
no-mistakes = No mistakes were found.
mistake-count =
    { $count ->
        [one] 1 mistake was found.
       *[other] { $count } mistakes were found.
    }
losing-move = { $side } lost the game with { $played }
retry-from-here = Retry from Here
annotate = Add to the Game as Comments

## The Lab

comparison = Comparison
search-tree = Search Tree
evaluators-tab = Evaluators
experiments = Experiments
run-again = Run Again
lab-settings = Budget and Switches
budget = Budget (0 suits the position)
depth-first-searches = Minimax and alpha-beta
tree-searches = Monte Carlo tree search
near-stones = Reach from a stone (0: any)
move-ordering = Move ordering
transposition-table = Transposition table
exploration = Exploration constant c (puct’s is always 1)
back-up-proofs = Back up proofs
lab-game-over = The game is over here. Go back a move to search.
legend-solved = What each point leads to for { $side }, with best play. The number counts the winner’s moves from this position, as it does in the tree.
legend-visits = The share of its visits, in per cent, that { $algorithm } gives each point.
legend-line = The moves to the selected node.
legend-evaluator = The moves that { $evaluator } likes best, with the value for { $side } after each. It looks no further ahead.
move = Move
score = Score
value-for = Value for { $side }
value-win = win
value-draw = draw
value-loss = loss
cut-offs = Cut-offs
time = Time
stopped-after = stopped at { $time }
solved-as = This position is solved. For { $side }, with best play: { $result }. A move marked ✓ keeps that result, and one marked ✗ gives it up.
comparison-key = A signed value is an evaluator’s guess, and one from 0 to 1 the mean result of simulations; higher is better for { $side }. Nodes show what pruning saves only at equal depth: given a time, every algorithm uses all of it.
nodes-chart = Nodes searched, on a logarithmic scale
searching = Searching…

## The Lab’s tree

no-tree = This engine records no search tree.
tree-algorithm = Whose tree to show
tree-size = { $count } nodes, depth { $depth }
tree-iterations = { $count } nodes, { $iterations } iterations
tree-part = The first { $count } of { $all } nodes
tree-step = Step { $step } of { $count }
first-step = First Step
previous-step = Previous Step
play-steps = Play or Pause the Replay
next-step = Next Step
skip-ahead = Finish This Branch or Iteration
whole-search = Whole Search
replay-position = Place in the replay
zoom-in = Zoom In
zoom-out = Zoom Out
zoom-fit = Fit the Tree
export-tree = Export the Tree
export-dot = As Graphviz DOT…
export-json = As JSON…
root = Root
the-root = the root
more = More…
in-all = { $count } in all
pruned = { $count } pruned
visits =
    { $count ->
        [one] { $digits } visit
       *[other] { $digits } visits
    }
prior = prior { $prior }
best-so-far = best so far:
mean-row = mean
bonus-row = bonus
role-of = { $role } ({ $side })
node-value = Its value for { $side } is { $value }.
node-mean = Mean result for { $side }: { $mean }. Visits: { $visits }.
node-unknown = Its value is not known yet.
values-key = All values are for { $side }, and a draw is 0. Click a card to unfold it, or step through the search with the buttons above.
means-key = All results are for { $side }: 1 is a win, 0.5 a draw and 0 a loss. Click a card to unfold it, or step through the search with the buttons above.
step-start = The search starts, and knows nothing yet: { $max } is MAX and wants the highest value, { $min } is MIN and wants the lowest.
step-enter = { $player } tries { $point }.
step-enter-window = { $player } tries { $point }, and hands down the window: MAX is sure of at least α = { $alpha }, and MIN of at most β = { $beta }.
step-over = The game is over here, so the rules give the value for { $side }: { $value }.
step-evaluate = The depth has run out, so the evaluator guesses the value for { $side }: { $value }.
step-recall = Another order of moves has led here before, so the transposition table gives the value: { $value }.
step-return = Every move here is searched, and the best for { $player } is { $point }, so its value goes up: { $value }.
step-return-cut = After a cut-off the exact value is unknown and not needed, so only a bound goes up: { $value }.
step-return-bound = No move here beats what { $player } already has higher up, so only a bound goes up: { $value }.
step-finish = The search is over: { $player } plays { $point }, and the position’s value is { $value }.
step-raise = { $point } is worth { $value }, the best yet for { $player }, so α rises to { $alpha }.
step-lower = { $point } is worth { $value }, the best yet for { $player }, so β falls to { $beta }.
step-better = { $point } is worth { $value }, the best yet for { $player }.
step-outside = { $point } is worth { $value }, no better for { $player } than what it already has higher up, so the window stays.
step-no-better = { $point } is worth { $value }, no better for { $player } than its best so far, { $best }.
step-cutoff = Cut-off, as α ≥ β: with { $point }, { $player } makes this position worth { $value }, but { $other } is already sure of { $sure } by playing { $line } and need never come here, { $count ->
        [0] though no move is left to skip.
        [one] so the one move left is skipped.
       *[other] so the { $count } moves left are skipped.
    }
step-iteration = Iteration { $number } starts at the root.
step-select-max = Select: { $player } takes { $point }, whose mean plus bonus is highest: { $mean } + { $bonus } = { $sum }.
step-select-min = Select: { $player } takes { $point }, whose mean less bonus is lowest: { $mean } − { $bonus } = { $sum }.
step-select-untried = It has not been tried, so its mean is assumed from its parent’s.
step-select-shunned = Moves proven to lose are left out: { $moves }.
step-expand = Expand: { $point } has not been tried here, so it joins the tree.
step-expand-prior = Expand: { $point } joins the tree, with the prior that the network gave it: { $prior }.
ending-draw = it is drawn
step-playout = Play out: after { $count ->
        [one] one random move
       *[other] { $count } random moves
    }, shown on the board, { $ending }, which counts { $result } for { $side }.
step-certain = The result here is certain, so nothing need be guessed: { $ending }, which counts { $result } for { $side }.
step-network = Evaluate: in place of a random game, the network estimates the result for { $side }: { $result }.
step-first-visit = Back up: { $place } counts its first result, so its mean is { $mean }.
step-backup = Back up: { $place } now has { $visits } visits, and its mean goes from { $was } to { $mean }.
step-proven = Back up: { $place } counts the result, and is now a proven { $result } for { $side }.
current-line = Current line: { $line }
code-over = if the game is over: return its result
code-evaluate = if depth = 0: return evaluate(node)
code-recall = if the table has node: return its value
code-each-move = for each move, leading to child:
code-cutoff = if α ≥ β: skip the other moves
code-return = return best
code-repeat = repeat, from the root:
code-select = 1. Select, while no move is untried:
code-select-prior = 1. Select, down to a new move:
code-select-max = MAX: the highest mean + bonus
code-select-min = MIN: the lowest mean − bonus
code-bonus = bonus = { $formula }
code-prior-bonus = c · prior · √N / (1 + n)
code-visits = n: its visits; N: its parent’s
code-expand = 2. Expand: add an untried move
code-playout = 3. Play out: finish the game at random
code-network = 3. Evaluate: ask the network
code-backup = 4. Back up: count the result on the path
code-play = play a proven win, or the most visited move

## The Lab’s evaluators

no-terms = This engine does not explain its evaluators.
about-counted-terms = This evaluator counts a few things for each side, gives each a fixed weight, and takes the difference. A line is any stretch of points long enough to win.
about-fitted-terms = This evaluator asks what each side would make by playing on each empty point, and adds up weights that were fitted to self-play games. Each point is listed under the best shape that it makes. Where there is a four, or the side to move has an open three, its values mean nothing: the tournament search settles such positions by rule, so they were left out of the fit.
about-no-terms = A network’s value is not a sum of terms. To see what it minds, each stone is lifted in turn and the network asked again, so these figures do not add up.
best-by-evaluator = Best moves
term = Term
adds-for = Adds for { $side }
stone-heading = Stone
term-sum = Value
term-open = Lines with no enemy stone (× 1)
term-begun = Of those, lines with a stone (× 1)
term-one-short = Lines one stone short (× 5)
term-centre = Stones in the centre (× 4)
term-corner = Stones in corners (× 2)
term-five = Points that win
term-foul = Points that foul in one line
term-open-four = Points that make an open four
term-four = Points that make a four
term-open-three = Points that make an open three
term-three = Points that make a closed three
term-open-two = Points that make an open two
term-two = Points that make a closed two
term-tempo = Having the move
term-rest = All other points

## The Lab’s experiments

experiment-depth = Nodes against depth
experiment-strength = Strength against iterations
experiment-learning = Learning: { $game }
about-depth = Searches the position on the board one ply deeper each time, until a search takes three seconds. A straight line means that each ply multiplies the work by the same factor. How far does each idea bend it down?
about-strength = Each search plays { $games } games against { $opponent } at { $iterations } iterations a move, with four times as many of its own each time. The bars are 95% intervals. What does more thought buy, and what does a network? In a game that both play perfectly, nothing.
about-learning = A network starts from random weights, plays itself and is fitted to those games. Each generation then plays { $games } games against the first. Both win and block by rule, so in a game as small as tic-tac-toe little is left to gain.
no-simulations = This engine has no search that runs simulations.
start-experiment = Run
keep-learning = Train Further
stop-experiment = Stop
export-csv = Export as CSV…
strength-chart = Share of the points
learning-chart = Share of the points against the untrained network
losses-chart = Loss on games that it was not fitted to
generation = Generation
move-loss = Move loss
value-loss-heading = Value loss
wins-draws-losses = Won / drawn / lost
points-share = Points
first-moves = What the latest generation makes of each first move: the stronger the colour, the better.
play-network = Play Against It
learned-network = My network, { $game }

## Opening rules

opening-rule = Opening rule
tournament-rules = With an Opening Rule
gomoku-with = Gomoku, { $rule }
renju-with = Renju, { $rule }
no-opening-rule = None
rule-swap = Swap
rule-swap1 = Swap1
rule-yamaguchi = Yamaguchi
rule-soosyrv8 = Soosyrv-8
rule-taraguchi10 = Taraguchi-10
about-no-rule = Black starts anywhere, and has the advantage
about-pro = Black starts in the centre, and must play the third stone outside the central { $side }×{ $side }
about-swap = One player places three stones, and the other chooses a colour
about-swap1 = One player places a stone, and the other chooses a colour
about-swap2 = One player places three stones; the other chooses a colour, or adds two and hands the choice back
about-rif = A swap after three stones; Black offers two fifth moves
about-yamaguchi = The opener says how many fifth moves Black offers; a swap after three stones
about-soosyrv8 = Swaps after three and four stones; Black offers up to eight fifth moves
about-taraguchi10 = A swap after each of five stones, or ten fifth moves on offer
named-opening = { $chinese ->
       *[other] { $romaji } ({ $code })
    }
point-offer = offer { $letter }
your-task = Your turn: { $task }
task-of = { $name }: { $task }
stone-of = { $side ->
        [black] black
       *[white] white
    }
task-anywhere = place stone { $number }, a { $stone } one, anywhere
task-centre = place stone { $number }, a { $stone } one, on the centre point
task-inside = place stone { $number }, a { $stone } one, in the shaded { $side }×{ $side } square
task-outside = place stone { $number }, a { $stone } one, in the shading outside the central { $side }×{ $side }
task-swap = choose your colour
task-swap-or-more = choose your colour, or add two stones
task-swap-or-offer = choose your colour, or offer { $count } fifth moves
task-declare = say how many fifth moves Black must offer
task-offer = mark { $count ->
        [one] Black’s fifth move
       *[other] { $count } fifth moves for Black
    } ({ $marked } marked)
task-choose = pick the lettered stone that stays as Black’s fifth move
help-keep-even = Your opponent will get to choose a colour, so keep the position even.
help-before-offer = Black will then offer fifth moves, and you pick the one that stays.
help-swap = The stones stay as they are, and { $side } plays the next one.
help-swap-or-more = White plays next. If you add two stones, your opponent chooses the colour instead.
help-swap-or-offer = Black plays one stone, and the other player may swap again. With an offer you stay Black for good, but White picks your move.
help-declare = White keeps one of them, so more is harder for Black. Your opponent then chooses a colour.
help-offer = White will keep the one that is worst for you. No two may make the same shape. Choose a mark again to remove it.
help-choose = Pick the weakest. The others are taken away, and you play the next stone as White.
refused-area = { $point } is not in the shaded area.
refused-not-offered = { $point } was not offered: pick a lettered stone.
refused-twin = { $point } is the twin of { $twin }: mirrored or turned, it makes the same shape.
refused-enough = That is one too many. Remove a mark, or offer these.
refused-choice-first = First choose with one of these buttons.
advice-stone = Try { $point }.
advice-choice = Try “{ $choice }”.
advice-offer = Try offering the moves that are now marked.
stay-side = Stay { $side }
take-side = Take { $side }
add-two-stones = Add Two Stones
offer-moves = Offer { $count } Moves
offer-these = Offer These Moves
go-back-to-choice = Back
news-keep = { $name } stayed { $side }.
news-swap = { $name } swapped, and now has { $side }.
news-more = { $name } chose to add two stones.
news-declare = { $name } set the number of fifth moves at { $count }.
news-offer = { $name } offers { $count ->
        [one] one fifth move
       *[other] { $count } fifth moves
    }.
deputy = { $name } does not know { $rule }, so Lianzhu’s engine plays the opening for it.
decided-keep = no swap
decided-swap = swap
decided-more = two more
decided-declare = N = { $count }
decided-offer = { $count } offered
as-opener = Opening: { $points }
as-responder = Responding: { $points }
opened-by-ours = Lianzhu’s engine plays its openings

## Questions to the engine

ask = Ask
ask-engine = Ask the Engine
ask-threat = The Opponent’s Threat
ask-defences = Every Defence
ask-fours = A Win by Fours
ask-balance-one = The Most Even Move
ask-balance-two = The Most Even Two Moves
ask-without = Exclude Moves
ask-among = Analyse Only Chosen Moves
mark-excluded = Mark the points that the engine is to leave out.
mark-chosen = Mark the points that the engine is to choose from.
no-threat-of-fours = { $side } threatens no win by fours, so nothing needs defending yet.
no-defence = No move stops { $side }’s win by fours.
defences-are = Defences to { $side }’s win by fours: { $points }
no-fours = { $side } has no win by fours.
fours-are = { $side } wins by fours: { $line }
threat-is = Given another move, { $side } would play { $point } ({ $worth }).
most-even = Most even: { $line }
point-excluded = excluded
point-chosen = chosen
add-line = Add This Line to the Game
add-line-of = Add the Line of { $point }
add-best-line = Add the Best Line to the Game
close-bar = Close the Question, Tool or Search
analysis-settings = Analysis Settings
analysis-settings-item = Analysis Settings…
endless = Think without end
seconds-a-position = Seconds a position
number-of-lines = Lines
threads = Threads
memory-mib = Memory in MiB
memory-bytes = Memory in bytes

## Editing

editing = Editing
tree = Tree
variations = Tree of Variations
more-variations = (+{ $count } more)
markup = Labels and Marks
label = Label
label-text = Text of the Label
point-label = label { $text }
triangle = Triangle
square = Square
circle = Circle
cross = Cross
find-in-comments = Find in Comments
not-found = Not found
game-info = Game Information
game-info-item = Game Information…
black-rank = Black’s rank
white-rank = White’s rank
result = Result
event = Event
round = Round
date = Date
place = Place
game-title = Title
transform = Rotate, Mirror or Shift
rotate-right = Rotate Right
rotate-left = Rotate Left
mirror-across = Mirror Left to Right
mirror-down = Mirror Top to Bottom
shift-left = Shift Left
shift-right = Shift Right
shift-up = Shift Up
shift-down = Shift Down
not-square = Only a square board can be rotated
would-leave-board = { $point } would leave the board
would-break-opening = The stones would then break the opening rule
would-break-rules = A move would then be against the rules

## The library

library = Library
library-of-position = What the Library Knows Here
library-menu = More Actions
show = Show
game-filed = The last game is in the library
study-updated = The study in the library is up to date
kept-as-played = The library keeps this game as it was played
library-finished = The library has finished its work
library-busy = The library is still at its last task
not-filed = The Library Could Not Be Written
not-filed-body = New games and notes are not being kept there. Save to a file what you want to keep.
    { $cause }
shelf-games = Games
shelf-openings = Openings
shelf-imports = Imports
player = Player
board-position = This Position
board-position-tip = Only games that reached the position on the board, turned or mirrored in any way
filters = Filters
any = Any
date-from = From
date-to = To
date-form = A date is written 2024, 2024-05 or 2024-05-17
player-won = The player won
player-lost = The player lost
no-result = No result
kind = Kind
kind-studies = Studies
kind-notes = Your notes on positions
noted-position = A position
library-is-empty = Every game that you play is kept here. Import adds games, RenLib trees and Yixin databases from files.
nothing-found = Nothing fits this search.
nothing-found-in-games = No game has such a comment. To search your notes on positions, choose them under Filters.
found-count = { $count } found
game-count = { $count ->
        [one] 1 game
       *[other] { $digits } games
    }
study-count = { $count ->
        [one] 1 study
       *[other] { $count } studies
    }
position-count = { $count } positions
import-count = { $count ->
        [0] Nothing has been imported.
        [one] 1 import
       *[other] { $count } imports
    }
openings-of-black = Black’s results, most losses first. Type a player’s name to see theirs.
openings-of = The results of { $player }, most losses first
won-and-lost = { $won } won · { $lost } lost
delete = Delete
delete-record = Delete { $name }
delete-record-heading = Delete It from the Library?
delete-record-body = { $name } will be gone, with its variations and comments.
import = Import…
import-item = Import into the Library…
import-title = Import into the Library
add-to-library = Add This to the Library
rule-if-unnamed = Rule, if a file names none
importing = Importing…
import-added = Added { $what }
import-added-nothing = Nothing was added
import-duplicates = Already there: { $games }
import-skipped = Skipped as faulty: { $games }
undo-import = Undo Import
undo-import-of = Undo the Import of { $name }
undo-import-heading = Undo This Import?
undo-import-body = All that came from { $name } leaves the library. Games that you have changed since stay, as do your notes on positions.
undoing-import = Undoing the import…
import-undone = The import has been undone
export-found = Export These Games as SGF…
export-library = Export Everything to a Folder…
export-folder = Lianzhu library
exporting = Exporting…
exported-to = Exported to { $path }
review-found = Review These Games
reviewing-games = Reviewing the games…
games-reviewed = Reviewed { $games }. The mistakes are in the games, as comments.
work-cancelled = Cancelled. The library is as it was.
work-failed = It could not be done: { $cause }
note = Note
note-placeholder = Your note on this position, in any game…
position-unknown = The library has no game with this position.
no-games-here = Known from studies and analysis
results = { $games }: { $won } won, { $drawn } drawn, { $lost } lost
results-and-unfinished = { $results }, { $count } unfinished
results-for = For { $side }, { $results }
known-proof = Proven: { $worth } · { $line }
known-analysis = { $engine }, depth { $depth }: { $worth } · { $line }
games-here = Search the Games from Here…
import-assumed-renju = RenLib files were taken for renju. To see one beside PlayOK’s games, import it as Standard Gomoku.
more-on-board = and { $count } more on the board

## Lessons

page-learn = Learn
lessons = Lessons
puzzles = Puzzles
your-progress = Progress
course-title = Learn to Play
lessons-done = { $done } of { $all } lessons done
lesson-done = Done
first-lesson = First Lesson
continue-course = Continue
all-lessons = All Lessons
lesson-step = { $game } · Step { $step } of { $all }
lesson-continue = Next
next-lesson = Next Lesson
finish-course = Finish
practise = Practise
open-lesson = Lesson
learn-forward = Next Step or Puzzle
learn-back = Previous Step or Puzzle
answer-right = Right
others-right = The green rings mark the other right answers.
not-yet = Not quite: try another
makes-nothing = { $point } makes no threat.
makes-only = { $point } makes only { $threat }.
leaves-threat = { $side } can still play { $point } and make { $threat }.
puts-off = That four only puts it off: once { $side } has blocked, the threat is still there.
allowed-quiet = Black may play { $point }: it makes no threat at all.
allowed-threat = Black may play { $point }: it makes only { $threat }.
other-foul = { $point } is a foul too, but of another kind: { $foul }.
worse-side = { $side } stands far worse here. Whose stones are nearer the centre, with room to make lines?
rules-of-game = Rules of the Game
rules-of-games = The Rules of Each Game
rules-introduction = The board is { $size }, and starts empty. { $first } begins, then { $second }, and they take turns to fill one empty point. Nothing is ever moved or captured.
rules-custom = { $k } or more in a row wins: across, down or along a diagonal. A full board with no such line is a draw.

## Puzzles

side-to-win = { $side } to play and win
side-to-defend = { $side } to play and defend
task-win = There is a win in { $moves } moves. Play it out, up to the five.
task-defend = Every move but one loses. Find that one.
keep-going = Good move. Keep going
slower-win = That wins too, but there was a quicker way
moves-to-go = { $moves ->
        [one] One move to go.
       *[other] { $moves } moves to go.
    }
looking-for-reply = Thinking…
looking-for-win = Looking at the position…
puzzle-solved = Solved!
no-win-proven = No win found
no-win-proven-body = The engine could prove neither a win nor an only defence here, so it cannot mark your moves.
not-that = That is not the move
wrong-loses = { $side } answers { $reply } and wins.
wrong-lets-go = { $side } answers { $reply }, and the engine finds no win after that.
wrong-no-win = It lets the win go.
try-again = Try Again
another-hint = Another Hint
hint-makes = Look for a move that makes { $threat }.
hint-quiet = The move makes no four and no open three.
hint-area = It is one of the shaded points.
hint-point = Play { $point }.
next-puzzle = Next Puzzle
previous-puzzle = Previous
skip-puzzle = Skip
puzzle-place = { $place } of { $all }
puzzle-again = Seen before
your-rating = Your rating: { $rating }
puzzle-facts = { $theme } · Difficulty { $difficulty }
puzzle-returns = It will come back later, for you to solve without help.
puzzle-collection = Collection
puzzle-theme = Theme
all-themes = All Themes
theme-fours = Win by Fours
theme-threes = Win by Threes
theme-double = Double Threat
theme-foul = Forcing a Foul
theme-defence = Only Defence
collection-gomoku = Gomoku
collection-renju = Renju
from-my-games = My Games
no-puzzles-yet = No puzzles here yet
no-puzzles-yet-body = The wins that you miss against the computer, and the defences that you do not find, become puzzles here.
no-puzzles-of-theme = Your games have given puzzles of other themes. Choose another, or all of them.
play-a-game = Play a Game
open-puzzles = Open a Set of Puzzles…
open-puzzles-title = Open a Set of Puzzles
solve-as-puzzle = Solve as a Puzzle
nothing-to-solve = Nothing to solve
nothing-to-solve-body = “{ $name }” holds no position in which there is a move to find.

## Progress

game-rating = Rating in Games
puzzle-rating = Rating in Puzzles
rating-graph = The rating after each result
no-rated-games = Games of five in a row against the computer count, unless you use a hint, Undo, analysis or the coach.
rated-games = { $games } · Nearest to level { $level }
no-rated-puzzles = Puzzles get harder as you solve them, and easier when you do not.
puzzles-tried = { $solved } of { $tried } solved without help
play-adaptive = Play an Even Game
solve-puzzles = Solve Puzzles
recurring-mistakes = Mistakes in Your Games
mistakes-note = Each position is also a puzzle, under My Games.
no-mistakes-yet = None found so far. Your games against the computer are searched for missed wins and defences.
examining = Looking through your games…
examination-failed = Your games could not be searched: { $cause }
missed-fours = Missed a win by fours
missed-threes = Missed a win by threes
missed-double = Missed a double threat
missed-foul = Missed a win by forcing a foul
missed-defence = Missed the only defence
missed-five = Missed a five
left-four = Did not block a four
left-open-three = Did not block an open three
times-missed = { $count ->
        [one] once
       *[other] { $count } times
    }
levels = Levels
levels-note = What each overlooks, and your results against it.
play-level = Play
results-by-opening = Results by Opening
other-openings = Other openings
won-lost = { $won } won, { $lost } lost
won-drawn-lost = { $won } won, { $drawn } drawn, { $lost } lost
adapts = Adapt to my results
adapts-about = Picks each game’s level so that you win about half
level-named = { $name }. { $overlooks }
level-1 = Newcomer
level-1-overlooks = Often overlooks a five, and most open threes
level-2 = Beginner
level-2-overlooks = Overlooks a five now and then, and many open threes
level-3 = Casual
level-3-overlooks = Sees every five, but overlooks some open threes
level-4 = Careful
level-4-overlooks = Seldom overlooks an open three, but never looks ahead
level-5 = Steady
level-5-overlooks = Looks one move ahead, and overlooks series of fours
level-6 = Keen
level-6-overlooks = Sees short series of fours, but overlooks many wins by threes
level-7 = Sharp
level-7-overlooks = Sees short attacks, but overlooks long ones
level-8 = Expert
level-8-overlooks = Overlooks the longest attacks, and misjudges a little
level-9 = Master
level-9-overlooks = Overlooks only what takes long thought
level-10 = Full Strength
level-10-overlooks = Holds nothing back: only its time limits it
coach = Coach
coach-about = Marks threats and warns before a blunder. Coached games are not rated.
coach-is-on = The coach is on, so this game is not rated.
coach-threat = Careful: { $side } threatens { $threat }.
coach-warning = { $point }? { $cause }
coach-insist = Choose another point, or the same one to play it.
