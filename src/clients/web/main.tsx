import { render } from 'preact';
import { watchTurns } from './api/turns';
import { App } from './app';
import { guardTaps } from './ui/taps';

guardTaps();
watchTurns();
const root = document.getElementById('app');
if (root) render(<App />, root);
