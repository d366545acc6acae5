import { listen } from './host';
import { notice } from './notice';
import { Workbench } from './workbench';

let workbench: Workbench | undefined;
let shownNotice: HTMLElement | undefined;

listen((message) => {
  if (message.type === 'unreadable' || message.type === 'grid') shownNotice?.remove();
  if (message.type === 'unreadable') {
    if (workbench) workbench.element.hidden = true;
    document.body.append((shownNotice = notice(message)));
    return;
  }
  if (message.type === 'grid') {
    workbench ??= new Workbench(message);
    workbench.element.hidden = false;
    if (!workbench.element.isConnected) document.body.append(workbench.element);
  }
  workbench?.receive(message);
  if (message.type === 'grid' && document.hasFocus()) focusBoard();
});

window.addEventListener('focus', focusBoard);

/** VS Code gives the focus only to the page as a whole. */
function focusBoard(): void {
  if (document.activeElement === document.body) workbench?.focus();
}
