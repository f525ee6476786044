const table = document.querySelector('#students table');
const search = document.querySelector('#search');
const shown = document.querySelector('#shown');
const body = table.tBodies[0];
const collator = new Intl.Collator(undefined, { numeric: true });

// Without case or accents, so that "jose" finds José.
const plain = (text) => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
const rows = [...body.rows].map((row) => ({
  row,
  text: plain(`${row.cells[0].textContent} ${row.querySelector('.strip').title} ${row.lastElementChild.textContent}`),
}));

search.addEventListener('input', () => {
  const wanted = plain(search.value).trim();
  for (const { row, text } of rows) row.hidden = !text.includes(wanted);
  shown.textContent = wanted ? `${rows.filter(({ row }) => !row.hidden).length} of ${rows.length}` : '';
});

table.tHead.addEventListener('click', ({ target }) => {
  const heading = target.closest('button')?.closest('th');
  if (!heading) return;
  const direction = heading.getAttribute('aria-sort') === 'ascending' ? -1 : 1;
  for (const each of table.tHead.rows[0].cells) each.removeAttribute('aria-sort');
  heading.setAttribute('aria-sort', direction === 1 ? 'ascending' : 'descending');

  const isNumber = heading.classList.contains('number');
  const keyed = rows.map(({ row }) => {
    const text = row.cells[heading.cellIndex].textContent.trim();
    return { row, text, value: isNumber ? Number.parseFloat(text) : 0 };
  });
  // A score that is not known is not a low one, so it goes last either way.
  keyed.sort(
    (a, b) =>
      Number.isNaN(a.value) - Number.isNaN(b.value) ||
      direction * (isNumber ? a.value - b.value || 0 : collator.compare(a.text, b.text)),
  );
  body.replaceChildren();
  body.append(...keyed.map(({ row }) => row));
});
