import { render } from 'preact';
import compareStyles from './compare.css';
import { connectServer, systemClock } from './driver/server.ts';
import reviewStyles from './review.css';
import { Session } from './session.ts';
import styles from './styles.css';
import { App } from './views/app.tsx';

const server = connectServer(
  (name, argument) =>
    new Promise((resolve, reject) =>
      google.script.run.withSuccessHandler(resolve).withFailureHandler(reject).call(name, argument),
    ),
);
const wideStart = document.getElementById('wide')?.dataset.start;
const session = new Session(server, systemClock, wideStart ? () => google.script.host.close() : undefined);

document.head.append(
  Object.assign(document.createElement('style'), { textContent: styles + reviewStyles + compareStyles }),
);
document.body.textContent = '';
render(<App session={session} />, document.body);
if (wideStart) session.sittings.reviewWide(JSON.parse(decodeURIComponent(wideStart)));
else void session.refresh();

// Sheets tells a sidebar nothing of edits or of a change of tab, so it looks again whenever she comes back to it.
window.addEventListener('focus', () => session.refreshIfStale());
document.documentElement.addEventListener('mouseenter', () => session.refreshIfStale());
