# The words of `lianzhu play`.

game = { $rule ->
       *[other] { $name }
    }
intro = { $game }: { $k } in a row wins. You are { $you }, and { $engine } is { $other }.
how-small = Type 1-9 (1 is top left) or a point such as b2. Also: undo, hint, resign, help, quit.
how-large = Type a point such as { $point }. Also: undo, hint, resign, help, quit.
help =
    undo     take back your last move, and the engine's answer
    hint     ask the engine what it would play
    pass     give up your turn (renju only)
    resign   give up this game
    quit     leave
prompt = Your move ({ $side }):
you-played = You play { $point }.
engine-played = The engine plays { $point } in { $seconds } s.
pass = a pass
scores = Score by weights: X { $x }, O { $o }
hint = The engine would play { $point }.
undone = Taken back: { $moves }
nothing-to-undo = There is no move of yours to take back.

unknown-small = '{ $text }' is not a point on this board. Type 1-9, or a1 to c3.
unknown-large = '{ $text }' is not a point on this board. Points run from a1 to { $last }.
taken = { $point } is already taken. Choose an empty point.
no-pass = Passing is allowed only in renju, after the third stone.
foul-overline = { $point } is forbidden to X: it makes six or more in a row.
foul-double-four = { $point } is forbidden to X: it makes two fours at once.
foul-double-three = { $point } is forbidden to X: it makes two open threes at once.

intro-opening = { $game }: { $k } in a row wins. You play { $engine }, and hold { $you } for now.
rule-outline = { $rule ->
        [pro] Pro: X starts on the centre, and its second stone must lie outside the central 5x5.
        [longpro] Long Pro: X starts on the centre, and its second stone must lie outside the central 7x7.
        [swap1] Swap1: one player places a stone, and the other picks a colour.
        [swap] Swap: one player places three stones, and the other picks a colour.
        [swap2] Swap2: one player places three stones. The other picks a colour, or adds two and hands the choice back.
        [rif] RIF: one player places three stones, and the other may swap. O plays, and then keeps one of two fifth moves that X offers.
        [yamaguchi] Yamaguchi: one player places three stones and declares a number, and the other may swap. O plays, and then keeps one of so many fifth moves that X offers.
        [soosyrv8] Soosyrv-8: one player places three stones, and the other may swap. O plays and declares a number, and the other may swap. O then keeps one of so many fifth moves that X offers.
       *[taraguchi10] Taraguchi-10: after each of five stones the other player may swap. In place of the fifth, X may offer ten moves, of which O keeps one.
    }
word-swap = swap
word-keep = keep
word-more = more
hint-decision = The engine would answer: { $word }
declare-range = The number of fifth moves must be from 1 to { $most }.
stand-in = { $engine } knows no such opening rule, so Lianzhu plays the opening for it.
opening-prompt = Your turn (you hold { $side }):
area-anywhere = anywhere
area-centre = on the centre, { $point }
area-inside = inside the square { $square }
area-outside = outside the square { $square }
step-stone = Place stone { $number }, an { $stone }, { $area }.{ $even ->
        [true] {" "}The colours may still change, so leave the game even.
       *[false] {""}
    }
step-swap = Type keep to play { $own }, or swap to play { $other }.
step-swap-or-more = Type keep to play { $own }, swap to play { $other }, or more to add two stones and let the engine pick a colour.
step-swap-or-offer = Type keep to place the fifth stone, swap to let the engine place it, or { $count } points to offer them as X's fifth move and end the swaps.
step-declare = Type how many fifth moves X must offer, from 1 to { $most }. O keeps the worst, so more is harder for X. The engine may then swap.
step-offer = Offer { $count ->
        [one] one point as X's fifth move.
       *[other] { $count } points as X's fifth move, on one line. The engine keeps one of them.
    }
step-choose = Type the offer that X must play as its fifth move: { $points }.
decided-swap = { $who ->
        [you] You swap
       *[engine] The engine swaps
    }: you now hold { $own }.
decided-keep = { $who ->
        [you] You do
       *[engine] The engine does
    } not swap: you still hold { $own }.
decided-more = { $who ->
        [you] You add two stones, and the engine picks a colour.
       *[engine] The engine adds two stones, and you pick a colour.
    }
decided-declare = { $who ->
        [you] You declare
       *[engine] The engine declares
    } the number of fifth moves: { $count }.
decided-offer = { $who ->
        [you] You offer
       *[engine] The engine offers
    } { $points }.
named-opening = The opening is { $romaji } ({ $code }, { $chinese }).
opening-over = The opening is over: you are { $own }, and the engine is { $other }.
not-now = That is not allowed at this step.
no-pass-in-opening = Nobody may pass during the opening.
misplaced = { $point } is not allowed: this stone must lie { $area }.
offer-count = The offer needs { $due } points, not { $offered }.
offer-repeated = { $point } is in the offer twice.
offer-twins = { $one } and { $other } are twins: by the symmetry of the stones they are the same move. Change one.
not-offered = { $point } was not offered. Choose among { $points }.

you-win = You win! { $line }
engine-wins = The engine wins: { $line }
engine-fouled = You win! The engine played a forbidden point.
resigned = You resign. The engine wins.
draw = It is a draw.
record = Moves: { $moves }
game-time = The engine's time this game: { $seconds } s in total, { $each } s a move.
tally = You { $wins }, the engine { $losses }, draws { $draws }.
again = Play again? (y/n)

engine-illegal = the engine played { $point }, which is not legal here
engine-not-found = the engine '{ $path }' was not found
engine-not-executable = the engine '{ $path }' is not executable
engine-no-handshake = no handshake: the program did not answer as a { $protocol } engine
engine-exited = the engine has stopped
engine-silent = the engine did not answer in time
engine-unsupported = the engine does not play { $game }
engine-cannot-pass = the engine knows no pass
engine-failed = the engine failed
