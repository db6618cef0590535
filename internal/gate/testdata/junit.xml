<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="rbacdoctor" tests="7" failures="1" errors="2" skipped="1">
  <testsuite name="prod" tests="6" failures="1" errors="1" skipped="1">
    <testcase name="web/broken" classname="prod">
      <failure message="It names {0} &lt;b&gt;� &amp; [a](http://b)" type="broken-binding">error broken-binding: web/broken: It names {0} &lt;b&gt;� &amp; [a](http://b)&#xA;Fix: Bind it&#xA;Risk: It can read Secrets&#xA;Caution: It is only a claim</failure>
    </testcase>
    <testcase name="web/warned" classname="prod">
      <system-out>warning missing-rule: web/warned: Nothing grants it&#xA;Fix: Bind it&#xA;Risk: It can read Secrets&#xA;Caution: It is only a claim&#xA;&#xA;info missing-rule: web/warned: Nothing grants that&#xA;Fix: Bind it&#xA;Risk: It can read Secrets&#xA;Caution: It is only a claim</system-out>
    </testcase>
    <testcase name="web/healthy" classname="prod"></testcase>
    <testcase name="web/unanswered" classname="prod">
      <error message="web/unanswered: not checked: 3 checks: timeout"></error>
      <system-out>web/unanswered: not checked: 3 checks: timeout</system-out>
    </testcase>
    <testcase name="web/unknown" classname="prod">
      <skipped message="web/unknown: not checked: what the account needs: no profile"></skipped>
      <system-out>web/unknown: not checked: what the account needs: no profile</system-out>
    </testcase>
    <testcase name="cluster" classname="prod">
      <system-out>warning rancher-psact-drift: The template has drifted</system-out>
    </testcase>
  </testsuite>
  <testsuite name="rbacdoctor" tests="0" failures="0" errors="0" skipped="0"></testsuite>
  <testsuite name="edge" tests="1" failures="0" errors="1" skipped="0">
    <testcase name="cluster" classname="edge">
      <error message="cannot reach it"></error>
    </testcase>
  </testsuite>
</testsuites>
