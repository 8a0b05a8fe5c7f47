import type { Part, Services } from '../services.ts';
import { catalogueRoutes } from './catalogue-routes.ts';
import { choicesRoute } from './choices-route.ts';
import { connectionRoutes } from './connection-routes.ts';
import { fileRoutes } from './file-routes.ts';
import { pointerRoutes } from './pointer-routes.ts';
import { SavedConnections } from './saved-connections.ts';
import { signInRoutes } from './sign-in-routes.ts';
import { SignIns } from './sign-ins.ts';
import { Uploads } from './uploads.ts';
import { storageOpener } from './with-storage.ts';

export function createResourcesPart(services: Services): Part {
  const connections = new SavedConnections(services);
  const uploads = new Uploads(services.settings);
  return {
    routes: [
      ...pointerRoutes(services),
      ...connectionRoutes(services, connections),
      ...signInRoutes(services, new SignIns(connections, services)),
      choicesRoute(services),
      ...fileRoutes(services, storageOpener(services, connections), uploads),
      ...catalogueRoutes(),
    ],
    start: () => uploads.clear(),
  };
}
