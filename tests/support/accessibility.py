"""axe-core, without repeating its slowest rule on text whose colours it has passed already.

Contrast takes three quarters of a run, and most text on a page looks like text on the page before.
"""

from axe_playwright_python.sync_playwright import Axe

# Text looks alike if its element, classes, state, font and colour do, and all that is painted behind it.
VIOLATIONS = """async (passed) => {
  const behind = (element) => {
    if (!element) return "";
    const style = getComputedStyle(element);
    const paint = [style.backgroundColor, style.backgroundImage, style.opacity, style.mixBlendMode].join();
    return behind(element.parentElement) + (paint === "rgba(0, 0, 0, 0),none,1,normal" ? "" : paint);
  };
  const lookOf = (element) => {
    const style = getComputedStyle(element), text = element.value || element.textContent;
    const isExcused = element.closest(":disabled, [aria-disabled=true], [inert], .visually-hidden") !== null;
    const isWords = /[\\p{L}\\p{N}].*[\\p{L}\\p{N}]/su.test(text); // axe does not judge a single letter
    return [
      element.tagName, [...element.classList], element.type, isExcused, isWords,
      style.color, style.fontSize, style.fontWeight, style.textShadow, behind(element),
    ].join();
  };
  const hasText = (element) =>
    element.matches("input, select, textarea") ||
    [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
  const known = new Set(passed.split("\\n"));
  const fresh = [...document.querySelectorAll("body, body *")]
    .filter((element) => hasText(element) && element.checkVisibility({ visibilityProperty: true }))
    .filter((element) => !known.has(lookOf(element)));
  const looks = [...new Set(fresh.map(lookOf))];

  const resultTypes = ["violations"];
  const { violations } = await axe.run({ resultTypes, rules: { "color-contrast": { enabled: false } } });
  if (fresh.length) {
    const contrast = await axe.run({ include: fresh }, { resultTypes, runOnly: ["color-contrast"] });
    violations.push(...contrast.violations);
  }
  return [violations.map((violation) => `${violation.id} at ${violation.nodes[0].html}`), looks];
}"""

_passed = []  # by this process


def violations(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    found, looks = page.evaluate(VIOLATIONS, "\n".join(_passed))
    if not found:
        _passed.extend(looks)
    return found
