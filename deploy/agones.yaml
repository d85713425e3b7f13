# One game server, with pcgd beside it hosting its match. docs/deploying.md explains it.
apiVersion: agones.dev/v1
kind: GameServer
metadata:
  generateName: game-
spec:
  container: game
  ports:
    - {name: game, container: game, containerPort: 7777, protocol: UDP, portPolicy: Dynamic}
    - {name: pcgd, container: pcgd, containerPort: 7420, protocol: TCP, portPolicy: Dynamic}
  template:
    spec:
      terminationGracePeriodSeconds: 30
      securityContext:
        fsGroup: 65532
      containers:
        - name: game
          image: your-game:1
          # The game waits for /readyz here, and then tells Agones that it is ready.
          env:
            - {name: PCGD_URL, value: "https://localhost:7421"}
            - name: PCGD_TOKEN
              valueFrom:
                secretKeyRef: {name: pcgd, key: admin.token}
        - name: pcgd
          image: pcgd:1
          args: ["serve", "/etc/pcgd/recipes/recipe.hcl", "--state", "/var/lib/pcgd",
                 "--listen", ":7420", "--http", "127.0.0.1:7421", "--drain-timeout", "20s", "--max-memory", "1536MiB",
                 "--tls-cert", "/etc/pcgd/secrets/tls.crt", "--tls-key", "/etc/pcgd/secrets/tls.key",
                 "--admin-token-file", "/etc/pcgd/secrets/admin.token"]
          livenessProbe:
            exec:
              command: ["pcgd", "health", "--live", "--no-verify", "127.0.0.1:7420"]
            initialDelaySeconds: 5
            timeoutSeconds: 5
          readinessProbe:
            exec:
              command: ["pcgd", "health", "--no-verify", "https://127.0.0.1:7421"]
            periodSeconds: 5
            timeoutSeconds: 5
          resources:
            requests: {cpu: "1", memory: 1Gi}
            limits: {memory: 2Gi}
          securityContext:
            runAsNonRoot: true
            runAsUser: 65532
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
            seccompProfile: {type: RuntimeDefault}
          volumeMounts:
            - {name: recipes, mountPath: /etc/pcgd/recipes, readOnly: true}
            - {name: secrets, mountPath: /etc/pcgd/secrets, readOnly: true}
            - {name: state, mountPath: /var/lib/pcgd}
            - {name: cache, mountPath: /var/cache/pcgd}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: recipes, configMap: {name: pcgd-recipes}}
        - {name: secrets, secret: {secretName: pcgd, defaultMode: 0440}}
        - {name: state, emptyDir: {}}
        - {name: cache, emptyDir: {}}
        - {name: tmp, emptyDir: {}}
