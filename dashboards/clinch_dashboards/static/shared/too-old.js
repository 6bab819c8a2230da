// Tells a browser that is too old for the page so, in place of a blank screen. A classic script in
// the oldest JavaScript, first in each page's head. .ci/compatibility.js holds the same versions.
// deno-lint-ignore-file no-var no-window
(function () {
  var root = document.documentElement;
  var needs = "Chrome 76 or Safari 14 (iOS 14)";
  // Between them, the last things that those versions gained.
  var able = window.ResizeObserver && window.Intl && Intl.Locale && Promise.allSettled;
  if (root.getAttribute("data-page") === "console") {
    needs = "Chrome 99 or Safari 15.4 (iOS 15.4)";
    able = able && Intl.supportedValuesOf; // optional: this is the test for it
  }

  function paragraph(text, size) {
    var element = document.createElement("p");
    element.appendChild(document.createTextNode(text));
    element.style.cssText = "margin: 24px; font: 24px/1.4 sans-serif";
    element.style.fontSize = size;
    document.body.appendChild(element);
  }

  function explain() {
    var wide = root.clientWidth > 1000;
    document.body.style.cssText = "background: #fff; color: #000";
    paragraph("This browser is too old to show this page.", wide ? "48px" : "28px");
    paragraph(
      "Update it, or open this address on another device. The page needs " +
        needs +
        ", or a newer browser. A television can show it from a laptop, by cable.",
      wide ? "32px" : "18px"
    );
  }

  if (!able) {
    root.setAttribute("data-too-old", "");
    window.onload = explain;
  }
})();
