<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/lianzhu/Lianzhu">
    <file>style.css</file>
    <file alias="icons/scalable/apps/org.lianzhu.Lianzhu.svg">icons/org.lianzhu.Lianzhu.svg</file>
    <file alias="icons/scalable/actions/lianzhu-analyse-symbolic.svg">icons/analyse.svg</file>
    <file alias="icons/scalable/actions/lianzhu-hint-symbolic.svg">icons/hint.svg</file>
    <file alias="icons/scalable/actions/lianzhu-lab-symbolic.svg">icons/lab.svg</file>
    <file alias="icons/scalable/actions/lianzhu-match-symbolic.svg">icons/match.svg</file>
    <file alias="icons/scalable/actions/lianzhu-learn-symbolic.svg">icons/learn.svg</file>
    <file alias="icons/scalable/actions/lianzhu-play-symbolic.svg">icons/org.lianzhu.Lianzhu-symbolic.svg</file>
    <file alias="icons/scalable/actions/lianzhu-resign-symbolic.svg">icons/resign.svg</file>
  </gresource>
</gresources>
