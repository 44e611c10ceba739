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
