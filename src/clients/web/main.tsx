import { render } from 'preact';
import { watchIdentity } from './api/identity';
import { watchTurns } from './api/turns';
import { App } from './app';
import { guardTaps } from './ui/taps';

guardTaps();
watchTurns();
watchIdentity();
const root = document.getElementById('app');
if (root) render(<App />, root);
