//! A shop's MCP server, which knows nothing of Plumb.

use std::sync::{Arc, Mutex};

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, ListToolsResult,
    PaginatedRequestParams, ServerCapabilities, ServerConfig, Tool, object,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use serde_json::{Value, json};
use tokio::io::DuplexStream;

const PIPE_BYTES: usize = 4096;
const ORDERS: [(&str, &str, u64); 2] = [("ORD-17", "kettle", 35), ("ORD-18", "lamp", 60)];

/// The server. Its clones share one list of refunds.
#[derive(Clone, Debug, Default)]
pub struct Shop {
    refunds: Arc<Mutex<Vec<Value>>>,
}

impl Shop {
    /// Serves one client in this process, and gives the client's end of the connection.
    pub fn spawn(&self) -> DuplexStream {
        let (client, server) = tokio::io::duplex(PIPE_BYTES);
        let shop = self.clone();
        tokio::spawn(async move {
            // A failed handshake is reported at the client's end.
            if let Ok(running) = shop.serve(server).await {
                running.waiting().await.ok();
            }
        });
        client
    }

    /// The arguments of each refund that has been paid, as they arrived.
    pub fn refunds(&self) -> Vec<Value> {
        self.refunds.lock().unwrap().clone()
    }

    fn refund(&self, arguments: Value) -> CallToolResult {
        let order = ORDERS.iter().find(|(id, ..)| arguments["order"] == *id);
        match (order, arguments["euros"].as_u64()) {
            (Some((id, _, paid)), Some(euros)) if euros <= *paid => {
                self.refunds.lock().unwrap().push(arguments);
                CallToolResult::structured(json!({"order": id, "refunded_euros": euros}))
            }
            _ => CallToolResult::error(vec![ContentBlock::text("No such payment was made.")]),
        }
    }
}

impl ServerHandler for Shop {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let refund = json!({
            "type": "object",
            "properties": {
                "order": {"type": "string"},
                "euros": {"type": "integer", "minimum": 1},
                "note": {"type": "string"},
            },
            "required": ["order", "euros"],
        });
        Ok(ListToolsResult::with_all_items(vec![
            Tool::new("list_orders", "Lists the orders.", object(json!({"type": "object"}))),
            Tool::new("refund", "Pays back all or part of an order.", object(refund)),
        ]))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let result = match &*request.name {
            "list_orders" => {
                let orders =
                    ORDERS.map(|(id, item, euros)| json!({"id": id, "item": item, "euros": euros}));
                CallToolResult::structured(json!({"orders": orders}))
            }
            "refund" => self.refund(json!(request.arguments)),
            _ => return Err(ErrorData::invalid_params("there is no such tool", None)),
        };
        Ok(result.into())
    }
}
