import { EmbeddedCluster } from '../cluster/embedded/embedded-cluster.ts';
import type { HttpReply, HttpRequest } from '../cluster/port.ts';
import type { LiveState, PageContent } from '../model/ui.ts';

const MAY_BE_A_PAGE = /^\/(cluster|node|proxy|jobhistory)(\/|$)/;

/** The embedded cluster with its web pages. They take the engine, `explain` and `reports`, which meet only here. */
export class ClusterWithPages extends EmbeddedCluster {
  private readonly startMs = this.nowMs();

  /** With `live`, a page has the buttons and the script of the web UI. */
  override async request(request: HttpRequest, live?: LiveState): Promise<HttpReply> {
    const reply = await super.request(request);
    const url = new URL(request.url);
    const isRead = /^(GET|HEAD)$/.test(request.method ?? 'GET');
    const isUnanswered = reply.kind === 'not-modelled' || (reply.kind === 'response' && reply.status === 404);
    if (!isUnanswered || !isRead || !MAY_BE_A_PAGE.test(url.pathname)) return reply;
    // Few scripts ask for a page, so the others do not pay for loading these.
    const [{ routePage }, { why }] = await Promise.all([
      import('../cluster/embedded/pages/route.ts'),
      import('../explain/why.ts'),
    ]);
    const { engine, startMs } = this;
    const evidence = this.evidence();
    const routed = routePage({ engine, startMs, why: (id) => why(evidence, id, engine.conf.files) }, url);
    if (routed === undefined) return reply;
    if ('content' in routed) return this.page(routed.content, routed.content.kind === 'problem' ? 404 : 200, live);
    return { kind: 'response', status: 302, headers: { Location: url.origin + routed.redirect }, body: '' };
  }

  async page(content: PageContent, status: number, live?: LiveState): Promise<HttpReply> {
    const { renderUi } = await import('../reports/ui/render.ts');
    const body = renderUi({ content, startMs: this.startMs, nowMs: this.nowMs(), live });
    const headers = { 'Content-Type': 'text/html;charset=utf-8', 'Content-Length': `${Buffer.byteLength(body)}` };
    return { kind: 'response', status, headers, body };
  }
}
