## The window

app-name = 连珠
about-body = 对弈并研究井字棋、五子棋和连珠，看看博弈算法如何思考。
no-display = 没有可用的显示器；可在终端中运行 `lianzhu play`
page-play = 对弈
page-analyse = 分析
page-lab = 实验室
page-match = 比赛
main-menu = 主菜单
choose-game = 选择棋类
files = 文件
general = 常规
coordinates = 坐标
move-numbers = 手数
style = 外观
style-system = 跟随系统
style-light = 浅色
style-dark = 深色
full-screen = 全屏
shortcuts = 键盘快捷键
about = 关于连珠
quit = 退出
cancel = 取消
close = 关闭
done = 完成
start = 开始
progress = 进度
default = 默认
optional = 可选

## The board and the games

board = 棋盘
move-cursor = 移动光标
place-stone = 落子
black = 黑方
white = 白方
point-forbidden = 禁手
point-hint = 建议落点
point-variation = 后续着法
pass = 停一手
tictactoe = 井字棋
tictactoe-rule = 三子连成一线
gomoku = 五子棋（无禁手）
gomoku-rule = 五连或长连获胜
standard = 标准五子棋（无禁手，长连不胜）
standard-rule = 恰好五连获胜
renju = 连珠（有禁手）
renju-rule = 黑方有禁手：三三、四四、长连
caro = 越南五子棋
caro-rule = 恰好五连，且两端不能都被堵住
caro-overline = 越南五子棋（长连胜）
caro-overline-rule = 同越南五子棋，但长连总是获胜
custom-game = 自定义
custom-game-rule = 任意棋盘大小和连子数
k-in-a-row = { $size } { $k } 子棋
foul-overline = 长连
foul-double-four = 四四
foul-double-three = 三三
forbidden = { $point } 是黑方的禁手：形成{ $foul }

## Results and numbers

win = 胜
draw = 和棋
loss = 负
win-letter = 胜
draw-letter = 和
loss-letter = 负
win-in = { $moves } 手胜
loss-in = { $moves } 手负
name-wins = { $name }获胜
you-win = 你赢了！
with-cause = { $result }（{ $cause }）
by-resignation = { $loser }认输
by-time = { $loser }超时
you-resigned = 你认输了
you-ran-out = 你超时了
by-foul = 黑方{ $foul }禁手
by-passes = 双方连续停一手
by-crash = { $loser } 崩溃
by-silence = { $loser } 无响应
by-illegal-move = { $loser } 着法非法
milliseconds = { $count } 毫秒
seconds = { $count } 秒
move-count = { $count } 手
node-count = { $count } 个节点
at-depth = 深度 { $depth }

## Playing

you = 你
own-opponent = 电脑
player-number = 玩家 { $number }
bot-level = { $engine }·难度{ $level }
plays-side = { $side }
times = { $last } · 共 { $total }
running-score = 胜局数
draws = 和 { $count } 局
your-move = 轮到你了
side-to-move = 轮到{ $side }
after-pass = { $side }停一手，{ $turn }
thinking = { $name }正在思考…
paused = 已暂停
choosing-opening = 正在选择均衡开局…
hint-awaited = 正在寻找好棋…
undo = 悔棋
redo = 重做
hint = 提示
pass-turn = 停一手
resign = 认输
pause = 暂停
resume = 继续
step = 走一步
play-again = 再来一局

## A new game

new-game = 新对局
game = 棋类
board-width = 列数
board-height = 行数
line-length = 连子数
person = 真人
level = 难度
search-settings = 算法与限制
algorithm = 算法
by-level = 按难度
evaluator = 评估函数
move-time = 每手毫秒数
depth = 深度
iterations = 迭代次数
nodes = 节点数
zero-is-unlimited = 0 表示不限
who-starts = 谁先走
take-turns = 轮流
at-random = 随机
opening = 开局
empty-board = 空棋盘
balanced-opening = 均衡开局
clocks = 计时
minutes-each = 每方分钟数
increment = 每手加秒
ponder = 引擎在你思考时后台计算

## Analysis

engine-analysis = 引擎分析
analysis-off = 已关闭
go-start = 回到开局
go-back = 上一手
go-forward = 下一手
go-end = 跳到末尾
previous-variation = 上一个变化
next-variation = 下一个变化
position-menu = 局面
play-from-here = 从这里开始对弈
promote = 设为主线
delete-move = 删除此手及后续
undo-edit = 撤销修改
redo-edit = 重做修改
graph = 胜率图
moves = 着法
comment = 注释
comment-placeholder = 添加注释…
games-in-file = 文件中的对局
game-number = 第 { $number } 局
set-up = 摆棋
set-up-help = 点击交叉点放置棋子，再次点击将其拿走。
erase = 擦除
clear-board = 清空
discard-draft = 放弃正在摆的棋吗？
discard-draft-body = 已摆好的棋子将会丢失。在分析页点击“完成”即可保留。
two-winners = 双方都已连成获胜的线

## Matches

new-match = 新比赛
set-up-match = 设置…
start-match = 开始比赛
stop-match = 停止比赛
rematch = 再赛一场
number-of-games = 局数
games-in-pairs = 每个开局双方各执先一次
match-help = 两个引擎进行一系列对局。下完的对局会列在这里，可以点开回放。
earlier-matches = 以往的比赛
finished-games = 已完成的对局
games-played = 已赛 { $done } / { $planned } 局
draws-heading = 和棋
side-is = { $side }：{ $name }
per-move = 每手 { $time }
forfeits = 判负 { $count } 局
elo =
    { $name }：{ $elo } Elo
    95% 区间：{ $low } 至 { $high }
side-thought = { $side }的判断：{ $thought }

## Engines

engines = 引擎
add-engine = 添加引擎
add = 添加
program = 程序
choose-program = 选择程序
arguments = 参数
unclosed-quote = 引号没有闭合
name = 名称
protocol = 协议
remove-engine = 移除 { $name }
use-for-analysis = 用于提示和分析
send = 发送
protocol-log = 协议日志
copy-log = 复制日志
show-log = 日志
restart = 重启
engine-starting = 正在启动…
engine-not-found = 找不到引擎“{ $path }”。
engine-not-executable = “{ $path }”不是可以运行的程序。
engine-cannot-start = 无法启动“{ $path }”：{ $cause }
engine-no-handshake = { $name } 已启动，但没有按 { $protocol } 协议应答。
engine-exited = { $name } 已退出，状态码为 { $status }。
engine-killed = { $name } 被信号 { $signal } 终止。
engine-gone = { $name } 中断了通信。
engine-silent = { $name } 在 { $time }内没有应答。
engine-bad-move = { $name } 回答了“{ $text }”，这不是一个着法。
engine-cannot-pass = { $name } 不支持停一手，无法处理一方少下了棋子的局面
engine-refused = { $name } 拒绝了请求：{ $text }
engine-unsupported = { $name } 不支持{ $game }。
engine-played-taken = { $name } 试图下在已有棋子的 { $point }。
engine-played-off-board = { $name } 试图下在棋盘之外的 { $point }。
engine-passed = { $name } 试图停一手，但规则在此不允许。
last-words = { $cause }最后的输出：{ $line }
engine-broke-opening = { $name } 违反了开局规则：{ $cause }

## Files

open = 打开…
save = 保存
save-as = 另存为…
export-image = 导出为图片…
copy-position = 复制局面
paste-position = 粘贴局面
open-title = 打开棋谱
save-title = 保存棋谱
export-title = 导出
game-records = 棋谱
game-formats = SGF（.sgf）、RenLib（.lib）、Piskvork（.psq）或着法列表（.txt）
all-files = 所有文件
copied = 已复制局面
saved = 已保存 { $name }
saved-in-part = 只保存了一部分
saved-in-part-body = { $name } 的格式无法容纳全部内容。另存为 SGF 可保留所有对局及其棋盘、规则、棋手、变化和注释。
partly-read = 棋谱中有异常
partly-read-body = 棋谱仍已打开。
more-warnings = 另有 { $count } 条
show-warnings = 棋谱中的异常
cannot-open = 无法打开文件
cannot-paste = 剪贴板中没有局面
cannot-write = 无法保存
set-aside = 无法读取已存储的文件
set-aside-body = 连珠已重新开始，原文件保留为 { $path }
newer-release = 此文件由更新的版本写入
newer-release-body = { $path } 将保持原样，现在所做的更改不会存入其中。
unsaved = 保存分析吗？
unsaved-body = 未保存的变化、注释和其他更改将会丢失。
discard = 放弃
replace = 覆盖
read-only = 文件是只读的
read-only-body = { $name } 保持原样。可以另存为其他文件。
file-changed = 文件可能已被改动
file-changed-body = 无法确认 { $name } 仍是当初打开的内容。覆盖后，此后写入其中的内容将会丢失。
replace-original = 覆盖原文件吗？
replace-guessed-body = { $name } 是按猜测的编码 { $encoding } 读取的。如果猜错了，覆盖后其中的姓名和注释将无法恢复。
replace-partial-body = 读取 { $name } 时略去或改动了部分内容。覆盖后这些内容将无法恢复。
other-window = 另一个窗口留有未保存的内容
open-it = 打开
record-menu = 规则与文件
not-saved = 未保存
rule-of-game = 本局规则
rule-assumed = 暂按{ $rule }
rule-unchanged = 规则未更改
rule-refuses-move = 按{ $rule }的规则，本局某个变化的第 { $number } 手无法落子。
rule-refuses-stones = 按{ $rule }的规则，本局开始时摆好的棋子不成局面。
encoding = 文字编码
choose-encoding = 文字编码…
encoding-body = 如果姓名或注释是乱码，请换一种编码重新打开。
encoding-failed-body =
    无法打开文件，它可能使用了其他编码。
    { $cause }
encoding-guessed = { $encoding }（猜测）
read-by-guess = 已按猜测的编码 { $encoding } 读取
change = 更改…
reopen = 重新打开
automatic = 自动
simplified-chinese = 简体中文
traditional-chinese = 繁体中文
japanese = 日文
korean = 韩文
cyrillic = 西里尔文
western = 西欧
central-european = 中欧
baltic = 波罗的海
vietnamese = 越南文
engine-gives-no-score = { $name } 不报告评分，因此无法判断局面。
export-svg = 导出为 SVG…

## Reasons

open-three = 活三
four = 冲四
double-three = 双活三
four-three = 四三
double-four = 双冲四
open-four = 活四
winning-line = 获胜的连线
open-line = 两端开放的连线
threat-to-win = 一步制胜的威胁
double-threat = 双重威胁
win-at-once = 一步制胜
win-by-fours = 连续冲四胜
win-by-threats = 连续进攻胜
forced-win = 必胜
win-within = { $win }（{ $moves } 手）
hint-is = 试试 { $point }：{ $reason }
completes-line = 连成一线，直接获胜
blocks = 挡住{ $threat }
starts-win = 由此可以{ $win }
makes = 形成{ $threat }
prevents = 阻止对方的{ $threat }
holds-draw = 守住和棋
delays-loss = 败局已定，这一手抵抗最久
positional = 局面最有利
is-foul = 禁手：{ $foul }
misses = 错过了{ $what }
ignores = 没有应对{ $threat }
allows = 给了对方{ $what }的机会
weakens = 使局面变差
won = 胜势
drawn = 和势
lost = 必败
better-was = 应下 { $better } · { $before } → { $after }

## Review

review = 复盘
review-game = 复盘此局
reviewing = 正在复盘…
mistakes = 失误
no-mistakes = 没有发现失误。
mistake-count = 发现 { $count } 处失误。
losing-move = { $side }的败着是 { $played }
retry-from-here = 从这里重下
annotate = 作为注释写入棋谱

## The Lab

comparison = 算法对比
search-tree = 搜索树
evaluators-tab = 评估函数
experiments = 实验
run-again = 重新运行
lab-settings = 预算与开关
budget = 预算（0 表示随局面而定）
depth-first-searches = 极小化极大与 α-β 剪枝
tree-searches = 蒙特卡洛树搜索
near-stones = 离棋子的距离（0 为不限）
move-ordering = 着法排序
transposition-table = 置换表
exploration = 探索常数 c
back-up-proofs = 回传已证明的结果
lab-game-over = 对局在此已结束。退回一手即可搜索。
legend-solved = 双方最佳应对时，{ $side }下在各点的结果。数字是胜方从此局面起还需的手数，与搜索树中相同。
legend-visits = { $algorithm } 对各点的访问占比（百分数）。
legend-line = 通向所选节点的着法。
legend-evaluator = { $evaluator } 最看好的着法，以及落子后对{ $side }的估值。它不再往后计算。
move = 着法
score = 评分
value-for = 对{ $side }的值
value-win = 胜
value-draw = 和
value-loss = 负
cut-offs = 剪枝次数
time = 用时
stopped-after = { $time }时中止
solved-as = 此局面已解出。双方最佳应对时，{ $side }的结果为：{ $result }。标有 ✓ 的着法保持这一结果，标有 ✗ 的则不能。
comparison-key = 带正负号的是评估函数的估值，0 到 1 之间的是模拟的平均结果，都是越高对{ $side }越有利。只有深度相同，节点数才能反映剪枝省下的计算：若按时间限制，每种算法都会把时间用完。
nodes-chart = 搜索的节点数（对数刻度）
searching = 正在搜索…

## The Lab’s tree

no-tree = 此引擎不记录搜索树。
tree-algorithm = 显示哪种算法的树
tree-size = { $count } 个节点，深度 { $depth }
tree-iterations = { $count } 个节点，{ $iterations } 次迭代
tree-part = { $all } 个节点中的前 { $count } 个
tree-step = 第 { $step } / { $count } 步
first-step = 回到第一步
previous-step = 上一步
play-steps = 播放或暂停
next-step = 下一步
skip-ahead = 走完此分支或此次迭代
whole-search = 完整的搜索
replay-position = 回放进度
zoom-in = 放大
zoom-out = 缩小
zoom-fit = 适合窗口
export-tree = 导出搜索树
export-dot = 导出为 Graphviz DOT…
export-json = 导出为 JSON…
root = 根节点
the-root = 根节点
more = 更多…
in-all = 共 { $count } 个
pruned = 剪去 { $count } 个
visits =
    { $count ->
        [0] 尚未访问
       *[other] 访问 { $digits } 次
    }
prior = 先验 { $prior }
best-so-far = 目前最佳：
mean-row = 均值
bonus-row = 探索项
role-of = { $role }（{ $side }）
node-value = 对{ $side }的值为 { $value }。
node-mean = 对{ $side }的平均结果为 { $mean }，访问 { $visits } 次。
node-unknown = 它的值还不知道。
values-key = 所有的值都以{ $side }为准，和棋为 0。点击卡片可展开，也可用上方的按钮逐步回放。
means-key = 所有结果都以{ $side }为准：胜为 1，和为 0.5，负为 0。点击卡片可展开，也可用上方的按钮逐步回放。
step-start = 搜索开始，此时还一无所知：{ $max }是 MAX，要让值最大；{ $min }是 MIN，要让值最小。
step-enter = { $player }试走 { $point }。
step-enter-window = { $player }试走 { $point }，并把窗口传下去：MAX 已能保证至少 α = { $alpha }，MIN 已能保证至多 β = { $beta }。
step-over = 对局到此结束，按规则得出对{ $side }的值：{ $value }。
step-evaluate = 已到深度上限，由评估函数估计对{ $side }的值：{ $value }。
step-recall = 此局面曾由另一种次序走到过，直接从置换表取值：{ $value }。
step-return = 这里的着法已全部搜完，对 { $player }最好的是 { $point }，向上返回它的值：{ $value }。
step-return-cut = 剪枝后不知道确切的值，也无须知道，只向上返回一个界：{ $value }。
step-return-bound = 这里没有一手比 { $player }在上层已有的选择更好，只向上返回一个界：{ $value }。
step-finish = 搜索结束：{ $player }选择 { $point }，此局面的值为 { $value }。
step-raise = { $point } 的值为 { $value }，是 { $player }目前最好的选择，α 提高到 { $alpha }。
step-lower = { $point } 的值为 { $value }，是 { $player }目前最好的选择，β 降低到 { $beta }。
step-better = { $point } 的值为 { $value }，是 { $player }目前最好的选择。
step-outside = { $point } 的值为 { $value }，不比 { $player }在上层已有的选择更好，窗口不变。
step-no-better = { $point } 的值为 { $value }，对 { $player }来说不比目前最好的 { $best } 更好。
step-cutoff = α ≥ β，剪枝：{ $player }走 { $point } 就能使此局面的值 { $value }，而 { $other }走 { $line } 已能保证 { $sure }，不必走到这里，{ $count ->
        [0] 只是已没有着法可剪。
       *[other] 所以剩下的 { $count } 手不再搜索。
    }
step-iteration = 第 { $number } 次迭代从根节点开始。
step-select-max = 选择：{ $player }走 { $point }，它的均值加探索项最大：{ $mean } + { $bonus } = { $sum }。
step-select-min = 选择：{ $player }走 { $point }，它的均值减探索项最小：{ $mean } − { $bonus } = { $sum }。
step-select-untried = 这一手还没试过，均值由父节点推定。
step-select-shunned = 已证明必败的着法不参与：{ $moves }。
step-expand = 扩展：{ $point } 在这里还没试过，把它加入树中。
step-expand-prior = 扩展：把 { $point } 加入树中，网络给它的先验概率是 { $prior }。
ending-draw = 双方和棋
step-playout = 模拟：随机下 { $count } 手（见棋盘）后{ $ending }，对{ $side }记 { $result }。
step-certain = 这里的结果已经确定，无须估计：{ $ending }，对{ $side }记 { $result }。
step-network = 评估：不做随机模拟，由网络估计对{ $side }的结果：{ $result }。
step-first-visit = 回传：{ $place } 记下第一个结果，均值即为 { $mean }。
step-backup = 回传：{ $place } 的访问次数增至 { $visits }，均值由 { $was } 变为 { $mean }。
step-proven = 回传：{ $place } 记下这一结果，并已证明对{ $side }的结果是“{ $result }”。
current-line = 当前行：{ $line }
code-over = 若对局结束：返回胜负
code-evaluate = 若 depth = 0：返回 evaluate(node)
code-recall = 若置换表中有 node：返回其值
code-each-move = 对每一手，设走到 child：
code-cutoff = 若 α ≥ β：剪去其余着法
code-return = 返回 best
code-repeat = 每次迭代，从根节点起：
code-select = 1. 选择，直到遇到未试过的着法：
code-select-prior = 1. 选择，直到选中新的着法：
code-select-max = MAX：取 均值 + 探索项 最大者
code-select-min = MIN：取 均值 − 探索项 最小者
code-bonus = 探索项 = { $formula }
code-prior-bonus = c · 先验 · √N / (1 + n)
code-visits = n、N：自身与父节点的访问次数
code-expand = 2. 扩展：加入一个未试过的着法
code-playout = 3. 模拟：随机下完这盘棋
code-network = 3. 评估：由网络给出估值
code-backup = 4. 回传：沿途各节点记下结果
code-play = 走已证明必胜或访问最多的一手

## The Lab’s evaluators

no-terms = 此引擎不提供评估函数的明细。
about-counted-terms = 这个评估函数为双方各数几样东西，乘以固定的权重，再求差。“线”指长度刚好够获胜的一段连续的点。
about-fitted-terms = 这个评估函数考察双方在每个空点落子能形成什么棋形，再把由自对弈拟合出的权重相加。每个点按它能形成的最强棋形归类。
about-no-terms = 神经网络的估值不是若干项之和。为了看出它在意什么，这里依次拿掉每颗棋子再让它估值，因此这些数字不能相加。
best-by-evaluator = 最佳着法
term = 项目
adds-for = 对{ $side }的贡献
stone-heading = 棋子
term-sum = 估值
term-open = 没有对方棋子的线（× 1）
term-begun = 其中已有己方棋子的线（× 1）
term-one-short = 只差一子的线（× 5）
term-centre = 中心的棋子（× 4）
term-corner = 角上的棋子（× 2）
term-five = 可直接获胜的点
term-foul = 一条线上即成禁手的点
term-open-four = 可成活四的点
term-four = 可成冲四的点
term-open-three = 可成活三的点
term-three = 可成眠三的点
term-open-two = 可成活二的点
term-two = 可成眠二的点
term-tempo = 轮到己方落子
term-rest = 其余各点

## The Lab’s experiments

experiment-depth = 节点数与深度
experiment-strength = 棋力与迭代次数
experiment-learning = 自学：{ $game }
about-depth = 对棋盘上的局面逐层加深搜索，直到单次搜索超过三秒。图上呈直线，说明每加深一层，计算量都乘以同样的倍数。每种改进能把它压低多少？
about-strength = 每种搜索与每手迭代 { $iterations } 次的 { $opponent } 对弈 { $games } 局，自己的迭代次数逐次增至四倍。竖线是 95% 置信区间。多算能带来多少棋力？神经网络又能带来多少？若双方都已下得完美，就都没有用了。
about-learning = 神经网络从随机权重起步，自对弈，再用这些对局训练。每一代都与最初的网络对弈 { $games } 局。
no-simulations = 此引擎没有基于模拟的搜索。
start-experiment = 运行
keep-learning = 继续训练
stop-experiment = 停止
export-csv = 导出为 CSV…
strength-chart = 得分率
learning-chart = 对未训练网络的得分率
losses-chart = 在未参与训练的对局上的损失
generation = 代数
move-loss = 策略损失
value-loss-heading = 价值损失
wins-draws-losses = 胜 / 和 / 负
points-share = 得分率
first-moves = 最新一代对第一手各点的评价：颜色越深越好。
play-network = 与它对弈
learned-network = 我的网络（{ $game }）

## Opening rules

opening-rule = 开局规则
tournament-rules = 带开局规则
gomoku-with = 五子棋，{ $rule }
renju-with = 连珠，{ $rule }
no-opening-rule = 无
rule-swap = 三手交换
rule-swap1 = 一手交换
rule-yamaguchi = 山口规则
rule-soosyrv8 = 索索夫-8
rule-taraguchi10 = 塔拉山口-10
about-no-rule = 黑方任意先行，占有先手优势
about-pro = 黑方首手下在天元，第 3 手须下在中央 { $side }×{ $side } 之外
about-swap = 一方摆三子，另一方选择执黑或执白
about-swap1 = 一方摆一子，另一方选择执黑或执白
about-swap2 = 一方摆三子；另一方选择颜色，或再摆两子后交由对方选择
about-rif = 三手可交换，五手两打
about-yamaguchi = 开局方指定打点数，三手可交换
about-soosyrv8 = 三手、四手可交换，五手至多八打
about-taraguchi10 = 前五手每手可交换，或五手十打
named-opening = { $romaji ->
       *[other] { $chinese }（{ $code }）
    }
point-offer = 打点 { $letter }
your-task = 轮到你了：{ $task }
task-of = { $name }：{ $task }
stone-of = { $side ->
        [black] 黑子
       *[white] 白子
    }
task-anywhere = 在任意位置下第 { $number } 手（{ $stone }）
task-centre = 在天元下第 { $number } 手（{ $stone }）
task-inside = 在着色的 { $side }×{ $side } 范围内下第 { $number } 手（{ $stone }）
task-outside = 在中央 { $side }×{ $side } 之外的着色区域下第 { $number } 手（{ $stone }）
task-swap = 选择执黑还是执白
task-swap-or-more = 选择颜色，或再摆两子
task-swap-or-offer = 选择颜色，或给出 { $count } 个第五手打点
task-declare = 指定黑方第五手的打点数
task-offer = 标出 { $count } 个第五手打点（已标 { $marked } 个）
task-choose = 点选一个打点，留作黑方的第五手
help-keep-even = 对手随后可以选择颜色，所以要让局面保持均衡。
help-before-offer = 随后黑方给出第五手打点，由你选定其中一个。
help-swap = 盘上棋子不变，下一手由{ $side }下。
help-swap-or-more = 下一手由白方下。若再摆两子，则改由对手选择颜色。
help-swap-or-offer = 黑方下一子后，另一方还可再交换。若给出打点，你将确定执黑，但由白方选定第五手。
help-declare = 白方只留下其中一个，打点越多对黑方越不利。随后由对手选择颜色。
help-offer = 白方会留下对你最不利的一个。打点之间不得对称同形。再次点击可取消。
help-choose = 选最弱的一个。其余打点将被拿走，然后由你执白下第六手。
refused-area = { $point } 不在着色区域内。
refused-not-offered = { $point } 不是打点：请选择带字母的棋子。
refused-twin = { $point } 与 { $twin } 对称：翻转或旋转后棋形相同。
refused-enough = 打点已满。请取消一个，或提交这些打点。
refused-choice-first = 请先用下面的按钮做出选择。
advice-stone = 建议下在 { $point }。
advice-choice = 建议选择“{ $choice }”。
advice-offer = 建议使用已标出的这些打点。
stay-side = 仍为{ $side }
take-side = 换为{ $side }
add-two-stones = 再摆两子
offer-moves = 给出 { $count } 个打点
offer-these = 提交打点
go-back-to-choice = 返回
news-keep = { $name }不交换，仍为{ $side }。
news-swap = { $name }选择交换，现为{ $side }。
news-more = { $name }选择再摆两子。
news-declare = { $name }指定了 { $count } 个打点。
news-offer = { $name }给出了 { $count } 个打点。
deputy = { $name } 不支持 { $rule }，开局由本程序的引擎代为决定。
decided-keep = 不交换
decided-swap = 交换
decided-more = 再摆两子
decided-declare = { $count } 打
decided-offer = { $count } 个打点
as-opener = 先行开局：{ $points }
as-responder = 应对开局：{ $points }
opened-by-ours = 开局由本程序的引擎代为决定

## Questions to the engine

ask = 提问
ask-engine = 向引擎提问
ask-threat = 对方的威胁
ask-defences = 所有防点
ask-fours = 连续冲四胜（VCF）
ask-balance-one = 一手平衡
ask-balance-two = 两手平衡
ask-without = 排除选点
ask-among = 只分析指定选点
mark-excluded = 请点选不让引擎考虑的点。
mark-chosen = 请点选要让引擎比较的点。
no-threat-of-fours = { $side }没有连续冲四胜的威胁，暂时无需防守。
no-defence = { $side }的连续冲四胜已无法防守。
defences-are = 针对{ $side }连续冲四胜的防点：{ $points }
no-fours = { $side }没有连续冲四胜。
fours-are = { $side }连续冲四获胜：{ $line }
threat-is = 若{ $side }连下一手，会下在 { $point }（{ $worth }）。
most-even = 最均衡的下法：{ $line }
point-excluded = 已排除
point-chosen = 已选定
add-line = 将此变化加入棋谱
add-line-of = 加入 { $point } 的变化
add-best-line = 将最佳变化加入棋谱
close-bar = 关闭提问、工具或查找
analysis-settings = 分析设置
analysis-settings-item = 分析设置…
endless = 无限分析
seconds-a-position = 每个局面的秒数
number-of-lines = 候选数
threads = 线程数
memory-mib = 内存（MiB）
memory-bytes = 内存（字节）

## Editing

editing = 编辑
tree = 变化树
variations = 变化树
more-variations = （另 { $count } 种）
markup = 标签与标记
label = 标签
label-text = 标签文字
point-label = 标签 { $text }
triangle = 三角
square = 方块
circle = 圆圈
cross = 叉号
find-in-comments = 查找注释
not-found = 未找到
game-info = 对局信息
game-info-item = 对局信息…
black-rank = 黑方段位
white-rank = 白方段位
result = 结果
event = 赛事
round = 轮次
date = 日期
place = 地点
game-title = 标题
transform = 旋转、翻转或平移
rotate-right = 顺时针旋转
rotate-left = 逆时针旋转
mirror-across = 左右翻转
mirror-down = 上下翻转
shift-left = 向左平移
shift-right = 向右平移
shift-up = 向上平移
shift-down = 向下平移
not-square = 只有正方形棋盘才能旋转
would-leave-board = { $point } 会移出棋盘
would-break-opening = 平移后将不符合开局规则
would-break-rules = 平移后将有着法不合规则

## The library

library = 棋谱库
library-of-position = 棋谱库中的当前局面
library-menu = 更多操作
show = 查看
game-filed = 上一局已存入棋谱库
library-finished = 棋谱库的任务已结束
library-busy = 棋谱库仍在执行上一项任务
not-filed = 无法写入棋谱库
not-filed-body = 新的对局和笔记暂时无法存入。如需保留，请保存为文件。
    { $cause }
shelf-games = 对局
shelf-openings = 开局
shelf-imports = 导入记录
player = 棋手
board-position = 当前局面
board-position-tip = 只列出出现过棋盘上局面的对局，含旋转和翻转
filters = 筛选
any = 不限
date-from = 起始日期
date-to = 截止日期
date-form = 日期格式为 2024、2024-05 或 2024-05-17
player-won = 该棋手获胜
player-lost = 该棋手告负
no-result = 无结果
kind = 类型
kind-studies = 研究谱
kind-notes = 我的局面笔记
noted-position = 一个局面
library-is-empty = 你下的每一局都会存在这里。点击“导入”可从文件添加对局、RenLib 棋谱和弈心数据库。
nothing-found = 没有符合条件的记录。
found-count = 共 { $count } 条
game-count = { $count ->
       *[other] { $digits } 局
    }
study-count = { $count } 份研究谱
position-count = { $count } 个局面
import-count = 共 { $count } 次导入
openings-of-black = 黑方的战绩，按负局数排序。输入棋手名可查看其战绩。
openings-of = { $player } 的战绩，按负局数排序
won-and-lost = { $won } 胜 · { $lost } 负
delete = 删除
delete-record = 删除 { $name }
delete-record-heading = 从棋谱库中删除吗？
delete-record-body = { $name } 及其变化和注释将被删除。
import = 导入…
import-item = 导入棋谱库…
import-title = 导入棋谱库
add-to-library = 将当前棋谱加入棋谱库
rule-if-unnamed = 文件未注明时的规则
importing = 正在导入…
import-added = 已添加 { $what }
import-added-nothing = 没有新内容
import-duplicates = 已存在：{ $games }
import-skipped = 有误而跳过：{ $games }
undo-import = 撤销导入
undo-import-of = 撤销导入 { $name }
undo-import-heading = 撤销这次导入吗？
undo-import-body = 来自 { $name } 的内容将全部移出棋谱库，包括你在这些对局中添加的注释。局面笔记会保留。
undoing-import = 正在撤销导入…
import-undone = 已撤销导入
export-found = 将这些对局导出为 SGF…
export-library = 将全部内容导出到文件夹…
export-folder = 连珠棋谱库
exporting = 正在导出…
exported-to = 已导出到 { $path }
review-found = 复盘这些对局
reviewing-games = 正在复盘…
games-reviewed = 已复盘 { $games }，失误已作为注释写入对局。
work-cancelled = 已取消，棋谱库未改动。
work-failed = 未能完成：{ $cause }
note = 笔记
note-placeholder = 为此局面写笔记（适用于所有对局）…
position-unknown = 棋谱库中没有出现过此局面的对局。
no-games-here = 来自研究谱和分析
results = { $games }：{ $won } 胜 { $drawn } 和 { $lost } 负
results-for = { $side }战绩 { $results }
known-proof = 已证明：{ $worth } · { $line }
known-analysis = { $engine }，深度 { $depth }：{ $worth } · { $line }
games-here = 搜索出现此局面的对局…
import-assumed-renju = RenLib 文件已按连珠（有禁手）导入。若要与五子棋对局对照，请在导入时选择相应规则。
more-on-board = 棋盘上另有 { $count } 种
