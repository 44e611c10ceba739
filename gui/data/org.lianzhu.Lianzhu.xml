<?xml version="1.0" encoding="UTF-8"?>
<!-- SGF needs no entry: shared-mime-info knows it as application/x-go-sgf.
     Nor do .db, .pos, .sav and .rec get one: they have no signature, and other programs use those names. -->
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
  <!-- By its signature alone, since most files named .lib are a linker's. -->
  <mime-type type="application/x-renlib-library">
    <comment>RenLib library</comment>
    <comment xml:lang="zh_CN">RenLib 棋谱库</comment>
    <magic priority="50">
      <match type="string" offset="0" value="\xffRenLib\xff"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-renlib-games">
    <comment>RenLib game collection</comment>
    <comment xml:lang="zh_CN">RenLib 对局集</comment>
    <sub-class-of type="text/plain"/>
    <generic-icon name="text-x-generic"/>
    <glob pattern="*.bdt"/>
  </mime-type>
  <mime-type type="application/x-renjunet-database+xml">
    <comment>RenjuNet game database</comment>
    <comment xml:lang="zh_CN">RenjuNet 对局数据库</comment>
    <sub-class-of type="application/xml"/>
    <generic-icon name="text-x-generic"/>
    <glob pattern="*.rif"/>
  </mime-type>
</mime-info>
