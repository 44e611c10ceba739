<?xml version="1.0" encoding="UTF-8"?>
<!-- SGF needs no entry: shared-mime-info knows it as application/x-go-sgf. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-piskvork-psq">
    <comment>Piskvork game record</comment>
    <comment xml:lang="zh_CN">Piskvork 棋谱</comment>
    <sub-class-of type="text/plain"/>
    <generic-icon name="text-x-generic"/>
    <magic priority="50">
      <match type="string" offset="0" value="Piskvorky "/>
    </magic>
    <glob pattern="*.psq"/>
  </mime-type>
</mime-info>
