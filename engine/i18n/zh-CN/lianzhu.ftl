# `lianzhu play` 的文字。

game = { $rule ->
        [freestyle] 无禁手五子棋（{ $name }）
        [standard] 无禁手五子棋，长连不算胜（{ $name }）
        [renju] 有禁手五子棋（{ $name }）
       *[other] { $name }
    }
intro = { $game }：先连成 { $k } 子者胜。你执 { $you }，{ $engine } 执 { $other }。
how-small = 请输入 1-9（1 为左上角）或坐标，如 b2。也可输入：悔棋 (undo)、提示 (hint)、认输 (resign)、帮助 (help)、退出 (quit)。
how-large = 请输入坐标，如 { $point }。也可输入：悔棋 (undo)、提示 (hint)、认输 (resign)、帮助 (help)、退出 (quit)。
help =
    悔棋 (undo)      撤回你的上一手和电脑的应手
    提示 (hint)      看看电脑会下在哪里
    停一手 (pass)    放弃这一手（仅限有禁手规则）
    认输 (resign)    放弃本局
    退出 (quit)      结束程序
prompt = 请落子（{ $side }）：
you-played = 你下了 { $point }。
engine-played = 电脑下了 { $point }，用时 { $seconds } 秒。
pass = 停一手
scores = 权重 (weights) 得分：X { $x }，O { $o }
hint = 电脑建议下 { $point }。
undone = 已撤回：{ $moves }
nothing-to-undo = 你还没有可以撤回的棋。

unknown-small = “{ $text }”不是棋盘上的位置。请输入 1-9，或 a1 到 c3。
unknown-large = “{ $text }”不是棋盘上的位置。坐标范围是 a1 到 { $last }。
taken = { $point } 已有棋子，请选择空位。
no-pass = 停一手仅限有禁手规则，且须在第三手之后。
foul-overline = { $point } 是 X 的禁手：长连。
foul-double-four = { $point } 是 X 的禁手：四四。
foul-double-three = { $point } 是 X 的禁手：三三。

intro-opening = { $game }：先连成 { $k } 子者胜。你与 { $engine } 对弈，暂执 { $you }。
rule-outline = { $rule ->
        [pro] Pro 规则：X 第一手下天元，第三手须在中央 5x5 之外。
        [longpro] Long Pro 规则：X 第一手下天元，第三手须在中央 7x7 之外。
        [swap1] 一手交换：一方先下一手，另一方选色。
        [swap] 三手交换：一方先摆三手，另一方选色。
        [swap2] Swap2：一方先摆三手；另一方可以选色，也可以再下两手，交回对方选色。
        [rif] RIF 规则：一方先摆三手，另一方可以交换。O 下第四手，再从 X 的两个打点中留下一个。
        [yamaguchi] 山口规则：一方先摆三手并指定打点数，另一方可以交换。O 下第四手，再从 X 的打点中留下一个。
        [soosyrv8] 索索夫-8：一方先摆三手，另一方可以交换。O 下第四手并指定打点数，另一方可以再交换。最后 O 从 X 的打点中留下一个。
       *[taraguchi10] 塔拉山口-10：前五手每下一手，另一方都可以交换。X 也可以不下第五手而给出十个打点，由 O 留下一个。
    }
word-swap = 交换
word-keep = 不交换
word-more = 加两手
hint-decision = 电脑建议输入：{ $word }
declare-range = 打点数须在 1 到 { $most } 之间。
stand-in = { $engine } 不支持这一开局规则，开局由 Lianzhu 代下。
opening-prompt = 轮到你（现执 { $side }）：
area-anywhere = 任意位置
area-centre = 天元 { $point }
area-inside = 方框 { $square } 之内
area-outside = 方框 { $square } 之外
step-stone = 请把第 { $number } 手（{ $stone }）下在{ $area }。{ $even ->
        [true] 之后还可能交换，请尽量保持均势。
       *[false] {""}
    }
step-swap = 输入“不交换” (keep) 执 { $own }，或“交换” (swap) 执 { $other }。
step-swap-or-more = 输入“不交换” (keep) 执 { $own }，“交换” (swap) 执 { $other }，或“加两手” (more) 再下两手，由电脑选色。
step-swap-or-offer = 输入“不交换” (keep) 自己下第五手，“交换” (swap) 让电脑下，或输入 { $count } 个打点，此后不再交换。
step-declare = 请输入 X 第五手的打点数，1 到 { $most }。O 会留下最差的一个，所以打点越多，X 越难下。随后电脑可以交换。
step-offer = 请在一行内输入 { $count } 个第五手打点，电脑会留下其中一个。
step-choose = 请输入要留下的打点，作为 X 的第五手：{ $points }。
decided-swap = { $who ->
        [you] 你
       *[engine] 电脑
    }选择交换：你现在执 { $own }。
decided-keep = { $who ->
        [you] 你
       *[engine] 电脑
    }不交换：你仍执 { $own }。
decided-more = { $who ->
        [you] 你再下两手，由电脑选色。
       *[engine] 电脑再下两手，由你选色。
    }
decided-declare = { $who ->
        [you] 你
       *[engine] 电脑
    }指定第五手打点数为 { $count }。
decided-offer = { $who ->
        [you] 你
       *[engine] 电脑
    }的打点：{ $points }。
named-opening = 开局：{ $chinese }（{ $code }，{ $romaji }）。
opening-over = 开局结束：你执 { $own }，电脑执 { $other }。
not-now = 这一步不能这样下。
no-pass-in-opening = 开局阶段不能停一手。
misplaced = 不能下 { $point }：这一手须下在{ $area }。
offer-count = 需要 { $due } 个打点，而不是 { $offered } 个。
offer-repeated = 打点 { $point } 重复了。
offer-twins = { $one } 与 { $other } 是对称点，算同一个打点。请换掉其中一个。
not-offered = { $point } 不是打点。请从 { $points } 中选择。

you-win = 你赢了！{ $line }
engine-wins = 电脑获胜：{ $line }
engine-fouled = 你赢了！电脑下了禁手。
resigned = 你认输了，电脑获胜。
draw = 和棋。
record = 棋谱：{ $moves }
game-time = 电脑本局共用时 { $seconds } 秒，平均每手 { $each } 秒。
tally = 你胜 { $wins } 局，电脑胜 { $losses } 局，和 { $draws } 局。
again = 再来一局？(y/n)

engine-illegal = 引擎下了不合规则的 { $point }
engine-not-found = 找不到引擎“{ $path }”
engine-not-executable = 引擎“{ $path }”不可执行
engine-no-handshake = 握手失败：该程序没有按 { $protocol } 协议应答
engine-exited = 引擎已退出
engine-silent = 引擎没有按时应答
engine-unsupported = 引擎不支持 { $game }
engine-cannot-pass = 该引擎不支持停一手
engine-failed = 引擎出错
