import '@fontsource-variable/inter';
import '@fontsource-variable/jetbrains-mono';
import './styles/tokens.css';
import './styles/base.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { Tooltip } from 'radix-ui';
import { createRoot } from 'react-dom/client';
import { queryClient } from './api/queries.ts';
import { App } from './app/app.tsx';
import { Toasts } from './app/toasts.tsx';
import { Confirmations } from './ui/confirm.tsx';

createRoot(document.getElementById('root') ?? document.body).render(
  <QueryClientProvider client={queryClient}>
    <Tooltip.Provider delayDuration={400}>
      <App />
      <Confirmations />
      <Toasts />
    </Tooltip.Provider>
  </QueryClientProvider>,
);
