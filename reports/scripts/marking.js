const form = document.querySelector('form');
const { mark, comment } = form.elements;
const criteria = [...form.querySelectorAll('[data-points]')];
let isSaving = false;

function addUp() {
  const total = criteria.reduce((sum, box) => sum + (box.checked ? Number(box.dataset.points) : 0), 0);
  mark.value = Math.min(Math.max(0, Math.round(total * 1e6) / 1e6), Number(mark.dataset.max));
}

function giveAll() {
  for (const box of criteria) box.checked = Number(box.dataset.points) > 0;
  mark.value = mark.dataset.max;
}

const follow = (relation) => document.querySelector(`a[rel=${relation}]`)?.click();
// Letters only, so that a digit always means the mark itself.
const SHORTCUTS = new Map([
  ...criteria.map((box) => [box.dataset.key, () => box.click()]),
  ['a', giveAll],
  ['c', () => comment.focus()],
  ['j', () => follow('next')],
  ['k', () => follow('prev')],
]);

document.addEventListener('keydown', (event) => {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  if (event.isComposing) return;
  const isPlain = target !== comment && !ctrlKey && !metaKey && !altKey;
  if (isPlain && target !== mark && /^\d$/.test(key)) {
    mark.focus();
    mark.select();
  }
  let action = isPlain && SHORTCUTS.get(key.toLowerCase());
  if (key === 'Escape') action = () => target.blur();
  if (key === 'Enter' && (ctrlKey || metaKey || !target.matches('a, button, textarea')))
    action = () => event.repeat || form.requestSubmit();
  if (!action) return;
  event.preventDefault();
  action();
});

for (const box of criteria) box.addEventListener('change', addUp);
form.addEventListener('submit', (event) => {
  if (isSaving) event.preventDefault();
  isSaving = true;
});
addEventListener('pageshow', () => {
  isSaving = false;
});
addEventListener('beforeunload', (event) => {
  const { shownMark, shownComment } = form.elements;
  if (!isSaving && (mark.value !== shownMark.value || comment.value !== shownComment.value)) event.preventDefault();
});
