<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.lianzhu.Lianzhu</id>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>MIT</project_license>
  <name>Lianzhu</name>
  <name xml:lang="zh-CN">连珠</name>
  <summary>Play and study gomoku, renju and tic-tac-toe</summary>
  <summary xml:lang="zh-CN">对弈并研究五子棋、连珠和井字棋</summary>
  <description>
    <p>Play games of k in a row against a friend or against an engine with ten levels, ask for a hint that says why, and find the move that lost a game.</p>
    <p xml:lang="zh-CN">与朋友或十档难度的电脑对弈，获取带有理由的提示，并找出导致输棋的那一手。</p>
    <p>Analyse positions, run matches between UCI, UGI and Gomocup engines, and watch how minimax, alpha-beta and Monte Carlo tree search think.</p>
    <p xml:lang="zh-CN">分析局面，让 UCI、UGI 和 Gomocup 引擎互相比赛，并观察极小化极大、Alpha-Beta 和蒙特卡洛树搜索如何思考。</p>
  </description>
  <launchable type="desktop-id">org.lianzhu.Lianzhu.desktop</launchable>
  <provides>
    <binary>lianzhu-gui</binary>
    <binary>lianzhu</binary>
    <mediatype>application/x-go-sgf</mediatype>
    <mediatype>application/x-piskvork-psq</mediatype>
    <mediatype>application/x-renlib-library</mediatype>
    <mediatype>application/x-renlib-games</mediatype>
    <mediatype>application/x-renjunet-database+xml</mediatype>
  </provides>
  <requires>
    <display_length compare="ge">480</display_length>
  </requires>
  <supports>
    <control>pointing</control>
    <control>keyboard</control>
    <control>touch</control>
  </supports>
  <content_rating type="oars-1.1"/>
</component>
