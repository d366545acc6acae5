import { nanoid } from 'nanoid';
import { Uri, type Webview } from 'vscode';

/** The webview's page. It holds nothing of the document, which arrives in messages, as data. */
export function renderHtml(webview: Webview, assets: Uri): string {
  const nonce = nanoid();
  const asset = (name: string): string =>
    webview.asWebviewUri(Uri.joinPath(assets, name)).toString();
  const policy = [
    "default-src 'none'",
    `style-src ${webview.cspSource} 'nonce-${nonce}'`,
    `font-src ${webview.cspSource}`,
    `script-src 'nonce-${nonce}'`,
  ].join('; ');
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta property="csp-nonce" content="${nonce}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Overflow Grid</title>
    <link rel="stylesheet" href="${asset('board.css')}">
  </head>
  <body><script nonce="${nonce}" src="${asset('main.js')}"></script></body>
</html>`;
}
